// Package lesson holds the lesson format and the built-in lessons.
//
// [Parse] reads a [Lesson]: steps, each a few [Page]s of text around one change
// to a [Stage], which is the real state behind the explorer's screens.
// [Lesson.Stage] builds the stage for any page by replaying the steps before it,
// so nothing that a learner does can spoil a later step. A [Moment] is a
// snapshot of a stage, and turns a page into a [Card], with every figure
// computed and the task judged. [Lesson.Rehearse] does all that without a
// learner, to find a lesson's mistakes.
package lesson
