-- How many tokens the file has, and how many can be searched at once.
SELECT count(*) AS tokens, greatest(getvariable('memory_bytes') // $bytes, 1)::BIGINT AS room FROM tokens;
