package table

import (
	"cmp"
	"runtime"
	"strings"
	"sync/atomic"
	"unsafe"

	conc "github.com/sourcegraph/conc/stream"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// Most rows of a large edge list are plain: what they mean depends on no other row, and they raise
// no doubt. Several goroutines read those, a block of text each. All other lines are left to
// [table.readText], in their turn, so that errors, footers and withdrawals are handled in one place.
const (
	// mostScanners is about as many as can be kept busy, and each has its own list of names.
	mostScanners = 4
	// mostNumbered bounds the memory of such a list.
	mostNumbered = 1 << 20
)

// A scanner finds the plain rows in one block after another.
type scanner struct {
	*edgeList
	numbering *collect.Numbering
	clock     value.TimeReader
	// Files tend to list one author's edges together.
	lastFrom   string
	lastFromID model.UserID
}

// A batch is one block, divided into runs of lines.
type batch struct {
	// text is the block, and line the number of the line before it. The memory is reused, so each run has a copy of its lines.
	text []byte
	line int

	runs      []run
	rows      model.RowBlock
	numbering *collect.Numbering
	names     []string
}

// A run is some lines that are not plain, and the plain rows that follow them. Those stop at position end of the batch's rows.
type run struct {
	others position
	end    int
}

// readInParallel is [table.eachRow] for [edgeList.add].
func (l *edgeList) readInParallel() error {
	workers := min(runtime.GOMAXPROCS(0), mostScanners)
	scanners, spare := make(chan *scanner, workers), make(chan *batch, 2*workers+2)
	for range workers {
		scanners <- &scanner{edgeList: l, numbering: &collect.Numbering{}, clock: l.file.Times}
	}
	l.visit = l.add
	err := l.readText(l.rows.position)
	// Only the callbacks write failure, and they run one at a time, in the order of the blocks.
	var failure error
	var failed atomic.Bool
	blocks := conc.New().WithMaxGoroutines(workers)
	for err == nil && !failed.Load() {
		b := &batch{}
		select {
		case b = <-spare:
		default:
		}
		b.line = l.lines.Line
		if b.text, err = l.lines.SwapBlock(b.text, blockBytes); err != nil {
			break
		}
		blocks.Go(func() conc.Callback {
			s := <-scanners
			defer func() { scanners <- s }()
			s.scan(b)
			return func() {
				if failure == nil {
					failure = l.addBatch(b)
					failed.Store(failure != nil)
				}
				select {
				case spare <- b:
				default:
				}
			}
		})
	}
	blocks.Wait()
	return l.finish(cmp.Or(failure, err))
}

func (l *edgeList) addBatch(b *batch) error {
	if l.open.text != "" { // the block starts within quotes, which its scanner could not know
		return l.readText(position{string(b.text), b.line})
	}
	first := 0
	for _, r := range b.runs {
		if err := l.readText(r.others); err != nil {
			return err
		}
		if r.end == first {
			continue
		}
		plain := b.rows.Slice(first, r.end)
		if l.rows.gap = false; l.weight != noColumn {
			l.file.Weights.CountPlain(plain)
		}
		err := l.resume(r.end - first)
		into, noContext := l.file.Network("")
		if err = cmp.Or(err, noContext); err == nil {
			err = into.AddBatch(plain, b.numbering, b.names, l.file.Undirected)
		}
		if first = r.end; err != nil {
			return model.AtLine(r.others.line+1, err)
		}
	}
	return nil
}

func (s *scanner) scan(b *batch) {
	// Nothing keeps a part of this string, so the text is spared a copy, and the collector its garbage.
	block := position{unsafe.String(unsafe.SliceData(b.text), len(b.text)), b.line}
	defer func() { s.lastFrom = "" }()
	if len(s.numbering.Names()) > mostNumbered {
		s.numbering = &collect.Numbering{}
	}
	b.runs, b.rows = b.runs[:0], model.RowBlock{From: b.rows.From[:0], To: b.rows.To[:0]}
	rows := splitter{dialect: s.dialect, position: block}
	// Each plain row that does not start where the last one ended begins a run.
	current, afterPlain := run{others: position{line: block.line}}, block
	for rows.next() {
		e, isPlain := s.read(&rows.row)
		if !isPlain {
			continue
		}
		if skipped := len(afterPlain.text) - len(rows.row.start.text); skipped > 0 {
			current.end = len(b.rows.From)
			b.runs, current = append(b.runs, current), run{others: position{strings.Clone(afterPlain.text[:skipped]), afterPlain.line}}
		}
		if s.width == 2 { // the same, and quicker
			b.rows.From, b.rows.To = append(b.rows.From, e.From), append(b.rows.To, e.To)
		} else {
			b.rows.Add(e)
		}
		afterPlain = rows.position
	}
	current.end = len(b.rows.From)
	b.runs = append(b.runs, current, run{position{strings.Clone(afterPlain.text), afterPlain.line}, current.end})
	b.numbering, b.names = s.numbering, s.numbering.Names()
}

// read returns the edge in a row, if the row is plain.
func (s *scanner) read(r *row) (e model.Edge, isPlain bool) {
	cells := r.cells
	// If the names are the first two cells, [scanner.number] rules out a total or a footer.
	if len(cells) != s.width || r.gap || s.from+s.to > 1 && s.footers.mayBeRemark(r) {
		return e, false
	}
	if from := cells[s.from]; from != s.lastFrom || from == "" {
		if e.From, isPlain = s.number(from); !isPlain {
			return e, false
		}
		s.lastFrom, s.lastFromID = from, e.From
	}
	e.From, e.Weight = s.lastFromID, model.DefaultWeight
	if e.To, isPlain = s.number(cells[s.to]); !isPlain || e.From == e.To {
		return e, false
	} else if s.width == 2 {
		return e, true
	}
	if s.weight != noColumn {
		if e.Weight, isPlain = s.plainWeights.ReadPlain(cells[s.weight]); !isPlain || e.Weight == 0 || s.withdrawsByNegative && e.Weight < 0 {
			return e, false
		}
	}
	if s.time != noColumn {
		var err error
		if e.Time, err = s.clock.Read(cells[s.time]); err != nil || s.guessedTimes && !value.IsLikelyTime(e.Time) {
			return e, false
		}
	}
	for i := range s.watched {
		if w := &s.watched[i]; !w.atStart.Quiet(cells[w.at]) {
			return e, false
		}
	}
	return e, true
}

// number returns the provisional id of a name that needs no second look.
func (s *scanner) number(name string) (model.UserID, bool) {
	if name == "" {
		return 0, false
	} else if id, found := s.numbering.Find(name); found {
		return id, true
	}
	parsed, err := model.ParseName(name)
	if err != nil || string(parsed) != name || strings.HasPrefix(name, "'") || format.IsRoundedID(name) || startsRemark(name) || name == value.At(s.header, s.from) {
		return 0, false
	}
	return s.numbering.Add(name), true
}
