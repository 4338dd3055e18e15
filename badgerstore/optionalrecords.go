package badgerstore

import (
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Labels, lists and withdrawals are what a context holds beside its statements. Most
// have none, which the header tells, so that nothing need be looked up.

func (sp space) labelKey(user model.Name) []byte { return append(sp.key(labelRecord), user...) }

func encodeLabel(label model.Label) []byte {
	var e encoder
	e.time(label.Time)
	e.string(label.Text)
	return e
}

func (d *decoder) label() model.Label { return model.Label{Time: d.time(), Text: d.string()} }

// nameOf returns what follows the kind of record in a key.
func nameOf(key []byte) string { return string(key[spaceKeyBytes+1:]) }

// Label implements trust.Snapshot.
func (s *snapshot) Label(user model.Name) (label model.Label, found bool, err error) {
	if s.header.Labels > 0 {
		err = s.decode(s.space.labelKey(user), func(d *decoder) { label, found = d.label(), true })
	}
	return label, found, err
}

// EachLabel implements trust.Snapshot.
func (s *snapshot) EachLabel(visit func(model.Name, model.Label) error) error {
	return each(s, labelRecord, (*decoder).label, func(key []byte, label model.Label) error { return visit(model.Name(nameOf(key)), label) })
}

// withdrawalKey parts the names with a line feed, which no name holds, and which sorts before any byte of one.
func (sp space) withdrawalKey(pair trust.Pair) []byte {
	return append(append(append(sp.key(withdrawalRecord), pair.From...), '\n'), pair.To...)
}

func pairOf(key []byte) trust.Pair {
	from, to, _ := strings.Cut(nameOf(key), "\n")
	return trust.Pair{From: model.Name(from), To: model.Name(to)}
}

func encodeTime(when model.Time) []byte {
	var e encoder
	e.time(when)
	return e
}

// Withdrawal implements trust.Snapshot.
func (s *snapshot) Withdrawal(pair trust.Pair) (when model.Time, err error) {
	if s.header.Withdrawals > 0 {
		err = s.decode(s.space.withdrawalKey(pair), func(d *decoder) { when = d.time() })
	}
	return when, err
}

// EachWithdrawal implements trust.Snapshot.
func (s *snapshot) EachWithdrawal(visit func(trust.Pair, model.Time) error) error {
	return each(s, withdrawalRecord, (*decoder).time, func(key []byte, when model.Time) error { return visit(pairOf(key), when) })
}

func encodeLists(lists *model.Lists[model.StoredID]) []byte {
	var e encoder
	for _, l := range lists {
		e.time(l.Time)
		e.string(l.ID)
		e.users(l.Members)
	}
	return e
}

func (d *decoder) lists() (lists model.Lists[model.StoredID]) {
	for kind := range lists {
		lists[kind] = model.List[model.StoredID]{Kind: model.ListKind(kind), Time: d.time(), ID: d.string(), Members: d.users(nil)}
	}
	return lists
}

// Lists implements trust.Snapshot.
func (s *snapshot) Lists(author model.StoredID) (lists model.Lists[model.StoredID], err error) {
	if s.header.Lists > 0 {
		err = s.decode(s.space.userKey(listsRecord, author), func(d *decoder) { lists = d.lists() })
	}
	return lists, err
}

// EachLists implements trust.Snapshot.
func (s *snapshot) EachLists(visit func(model.StoredID, *model.Lists[model.StoredID]) error) error {
	return each(s, listsRecord, (*decoder).lists, func(key []byte, lists model.Lists[model.StoredID]) error { return visit(userOf(key), &lists) })
}

// each decodes and visits the records of one kind.
func each[T any](s *snapshot, record byte, read func(*decoder) T, visit func(key []byte, value T) error) error {
	return s.scan(s.space.key(record), func(key, stored []byte) error {
		var value T
		if err := decode(key, stored, func(d *decoder) { value = read(d) }); err != nil {
			return err
		}
		return visit(key, value)
	})
}

// setRecords adds the labels, lists and withdrawals of a batch.
func (w *writes) setRecords(sp space, batch *trust.Batch) {
	for user, label := range batch.Labels {
		w.set(sp.labelKey(user), encodeLabel(label))
	}
	for author, lists := range batch.Lists {
		w.set(sp.userKey(listsRecord, author), encodeLists(lists))
	}
	for pair, when := range batch.Withdrawals {
		if when.Known() {
			w.set(sp.withdrawalKey(pair), encodeTime(when))
		} else {
			w.delete(sp.withdrawalKey(pair))
		}
	}
}
