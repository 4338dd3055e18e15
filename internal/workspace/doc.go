// Package workspace holds what the command line and the explorer both do across
// packages, a small type for each. It is handed its stores, and opens none.
//
// A [Session] is what the explorer's screens share: each [Database], the [Scene]
// on screen, and what can be undone. A network comes in as a [Loading], all at
// once or through a [Replay].
//
// The rest is the state and the reading of one screen each:
//
//   - Network: an [Outlook] with its [MapFilter], and a [Roster] of users
//   - Bits: [SavedFilters], and the package workbench
//   - Relations: [Relations], with a [Matrix] and the [Study] of one event
//   - Queue: the [FaultLab], and [MeasureGrowth]
//   - Rank: [Ranks], whose [Ranker] works out the [Standings]
package workspace
