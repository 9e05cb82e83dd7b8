-- Stages a batch of records, and the sources that ended in it. A supplied parse is given by its row in `batch_digests`.
INSERT INTO staged_records BY NAME
SELECT
    records.* EXCLUDE (parse1, parse2),
    coalesce(one.digest, md5(text1)::UUID) AS digest1,
    coalesce(two.digest, md5(text2)::UUID) AS digest2
FROM record_batch AS records
LEFT JOIN batch_digests AS one ON one.row = parse1
LEFT JOIN batch_digests AS two ON two.row = parse2;

INSERT INTO staged_rejects FROM reject_batch;
INSERT INTO staged_sources FROM source_batch;
