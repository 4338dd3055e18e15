// Package bloom holds Bloom filters, the formulas that size them, and a
// simulation that checks the formulas.
//
// A filter remembers a set of keys in a few bits each. Adding a key sets the
// bits that its hashes point to; a key with any of those bits clear is surely
// absent, and one with all of them set may be present. The share of absent keys
// that pass anyway is the false-positive rate. An added key always passes.
//
// [NewFor] makes a filter for a number of keys and a rate, and [NewScalable]
// one that keeps its rate for any number of keys. For more control,
// [Solve] works out whichever of keys, bits, hashes and rate are missing, and
// [New] takes a [Config] with a [Kind] and a [Hash]. The batch methods are the
// fastest way in and out, by far once a filter outgrows the processor's cache.
//
// [Read] and [Filter.Write] handle files, those of Guava, Spark, Parquet and
// bits-and-blooms among them, and a filter marshals as binary, text and JSON.
// A [KeyReader] streams text into [Filter.AddAll], [Filter.Select] or a [Deduper].
//
// # Concurrency
//
// Any number of goroutines may test, inspect and write out one filter at once.
// A method that changes it (the Add family, Remove, Union, Intersect, Reset)
// needs it alone. To add from many goroutines, wrap it in a [Concurrent].
//
// The hashes are not cryptographic: whoever knows a filter's configuration can
// search for keys that pass it.
package bloom
