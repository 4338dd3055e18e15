// Package relation keeps many-to-many relations of events and members, and
// compares the ways to store them.
//
// A [Relation] is always exact. Each member has an index in its [Roster], and
// each event has a [Row] with a bit for every index. A [Catalog] keeps
// relations in a [Store], and answers a [Query] from the rows that it names.
//
// The lossy forms are derived, never stored. A [Comparer] builds each [Form]
// from the rows and counts its mistakes, and [Settings.Field] writes one
// as a text field. [Offers] and [Cache] simulate two more uses of a
// Bloom filter.
package relation
