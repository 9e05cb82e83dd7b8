-- A configuration's decisions. Every kind of system leaves a table of this name and shape.
CREATE OR REPLACE TEMP TABLE decisions AS
FROM configuration_predictions(
    $kind, $n, $tech, $measure, $threshold, $slack, $weights, $element, $tree, $lin, $tune, $balance, $corpus, worked := $worked
);
