// Package model holds the plain types that the rest of bloomvine shares,
// and the rules that make a value of each type valid.
//
// A user makes a [Statement] of trust or distrust about another, within a
// [Context]. A [Change] makes or withdraws one. Files yield [Rows] and programs
// a [Network], and either settles into a [Graph]. The engine stores each user's
// [Trustmap] and [ComputedTrustmap], and queues [DirtyUsers] jobs to keep the
// computed ones up to date.
package model
