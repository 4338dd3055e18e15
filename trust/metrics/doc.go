// Package metrics answers "whom should this user trust?" in five classic ways,
// and measures how much of each answer a ring of fake users can take.
//
// Pack a graph into a [Web] once. [Metric.Start] then begins a [Run], which
// carries trust one step further from the viewer each time it is stepped, and
// [Web.Rank] turns its scores into a [Ranking]. [Compare] does all of that for
// several metrics, and [Siege] repeats it under a growing [Attack].
package metrics
