-- DuckDB 1.5.1 made orders.parquet from this: duckdb < orders.sql
-- It has three row groups, and each value is in one of them, but for "shop", which is in all.
SET threads = 1;
COPY (
	SELECT 'customer-' || n AS customer, 'shop-' || (i % 3) AS shop, n::INTEGER - 10 AS i32, n * 10000000000 AS i64, n::TINYINT AS i8,
		(4294967295 - n)::UINTEGER AS u32, (18446744073709551615 - n::UBIGINT)::UBIGINT AS u64,
		(n / 10)::FLOAT AS f32, (n / 10)::DOUBLE AS f64,
		((n - 10) / 4)::DECIMAL(6, 2) AS d32, ((n - 10) / 4)::DECIMAL(15, 3) AS d64, ((n - 10) / 4)::DECIMAL(30, 4) AS d128,
		DATE '1969-12-25' + n::INTEGER AS day, TIME '13:45:00.25' + to_minutes(n) AS clock,
		TIMESTAMP '1969-12-31 23:50:00.5' + to_minutes(n) AS micros, (TIMESTAMP '2024-03-31' + to_hours(n))::TIMESTAMP_MS AS millis,
		(TIMESTAMP '2024-03-31' + to_hours(n))::TIMESTAMP_NS AS nanos, md5(n::TEXT)::UUID AS id, {'city': 'city-' || n} AS address,
		CASE WHEN i < 2048 THEN NULL ELSE n END AS late, CASE WHEN i < 2048 THEN i ELSE n END::SMALLINT AS mixed
	FROM (SELECT i, i // 256 AS n FROM range(6144) t(i))
) TO 'orders.parquet' (ROW_GROUP_SIZE 2048, COMPRESSION zstd);
