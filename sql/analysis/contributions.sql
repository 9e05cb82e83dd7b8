-- What each feature adds to the pairs being explained.
FROM described_contributions($system, 'explained') ORDER BY pair_id, abs(contribution) DESC, feature;
