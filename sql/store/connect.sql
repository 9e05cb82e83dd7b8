-- The settings of a new connection. Each thread needs memory of its own: with many cores and a
-- fixed limit, a large join fails where fewer threads would spill to disk.
SET enable_progress_bar = false;
SET VARIABLE memory_bytes = coalesce(try(parse_formatted_bytes(current_setting('memory_limit'))), 128000000000);
SET threads = least(current_setting('threads'), greatest(getvariable('memory_bytes') // 125000000, 1));
