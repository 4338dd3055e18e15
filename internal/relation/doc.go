// Package relation keeps many-to-many relations of events and members, and
// compares the ways to store them.
//
// A [Relation] is always exact. Each member has an index in its [Roster], and
// each event has a [Row] with a bit for every index. A [Catalog] keeps
// relations in a [Store], and answers a [Query] from the rows that it names.
//
// The lossy forms are derived, never stored. A [Comparer] builds each [Form]
// from the rows and counts its mistakes, and a [Codec] writes one as a text
// field and reads it back. [Overlaps] ranks the pairs of events.
package relation
