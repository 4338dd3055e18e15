module github.com/bloomvine/bloomvine/bench

go 1.26.0

replace github.com/bloomvine/bloomvine => ../

require github.com/bloomvine/bloomvine v0.0.0

require (
	github.com/dustin/go-humanize v1.1.0 // indirect
	github.com/mattn/go-sqlite3 v1.14.55 // indirect
)
