// Package table reads rows of text, as people and their tools save them: edge lists,
// matrices, the pairs of a relation, and lists of names.
//
// A table does not say what it holds. So the reader splits a [sample] of the first rows, and answers
// the questions below from it, in order. An option from the user overrules the evidence. Where the
// evidence fits two answers, reading stops with a [model.ChoiceError] that offers both.
//
//	Question                             Start at                       In
//	Which separator?                     table.chooseSeparator          separator.go
//	Which rows at the top are titles?    sample.isTitle                 title.go
//	Is there a header,
//	  by its words?                      table.findHeader               header.go
//	  by differing from the rows below?  sample.judgeHeader             headerbykind.go
//	  in a comment?                      table.findHeaderInComments     headerincomment.go
//	Which rows are totals or a footer?   table.withoutFooter            footer.go
//	What does each column hold?          table.newColumn                column.go
//	Is it a matrix?                      edgeList.findAdjacencyMatrix   matrixevidence.go
//	Which columns are from and to,
//	  by their headings?                 table.findEnds                 ends.go
//	  by the names that they share?      table.endsByOverlap            endsbyoverlap.go
//	  by their position?                 table.endsByPosition           endsbyposition.go
//	Which are the weight and the time?   edgeList.assignByEvidence      edgeroles.go
//
// All the rows are then read (stream.go, and parallel.go for large files). Two questions need them all:
//
//	Was the first row a header after all?  edgeList.checkFirstRow       firstrow.go
//	Does every row mean trust?             edgeList.checkLeftOut        leftout.go
//
// [edgeList.read] takes these steps for a network. A relation (pairs.go) and a file of names
// (names.go) share the steps up to the columns, and then give the columns other roles.
package table
