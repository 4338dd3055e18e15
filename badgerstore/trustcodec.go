package badgerstore

import (
	"encoding/binary"
	"slices"
	"sync"
	"time"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// The records of a trust context, by the byte that follows the space in their keys.
// Numbers in keys are big-endian, so that keys sort by them.
const (
	baseRecord        = 'b' // <viewer>: voucher counts
	followersRecord   = 'f' // <user> [<first follower>]: see authors.go
	indexRecord       = 'i' // <name>: the id of a user who came after the load
	jobRecord         = 'j' // <seq> <author>: a DirtyUsers
	labelRecord       = 'l' // <name>: their label
	namesRecord       = 'n' // <page>: the names of namesPerPage users
	listsRecord       = 'o' // <author>: their follow list and mute list
	patchRecord       = 'p' // <viewer>: what the base is behind by
	statementsRecord  = 's' // <user>: all that they say
	withdrawalRecord  = 't' // <name> <line feed> <name>: when a statement was withdrawn
	distrustersRecord = 'x' // as followersRecord
)

func (sp space) userKey(record byte, user model.StoredID) []byte {
	return binary.BigEndian.AppendUint32(sp.key(record), uint32(user))
}

// userOf returns the id that a userKey, or the end of a jobKey, holds.
func userOf(key []byte) model.StoredID {
	return model.StoredID(binary.BigEndian.Uint32(key[len(key)-4:]))
}

const jobKeyBytes = spaceKeyBytes + 1 + 8 + 4

// jobKey holds the author too, so that a job whose value is damaged still says whose followers it affects.
func (sp space) jobKey(job model.DirtyUsers) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(sp.key(jobRecord), uint64(job.Seq)), uint32(job.Author))
}

func jobOf(key []byte) model.DirtyUsers {
	return model.DirtyUsers{Seq: model.Seq(binary.BigEndian.Uint64(key[spaceKeyBytes+1:])), Author: userOf(key)}
}

func encodeJob(job model.DirtyUsers) []byte {
	e := make(encoder, 0, 32)
	e.int(int(job.Subject))
	e.float(float64(job.Weight))
	e.int(job.Followers)
	e.uint(uint64(job.Queued.UnixMilli()))
	return e
}

func (d *decoder) job(job *model.DirtyUsers) {
	job.Subject, job.Weight = model.StoredID(d.int()), model.Weight(d.float())
	job.Followers, job.Queued = d.int(), time.UnixMilli(int64(d.uint()))
}

func encodeHeader(h trust.Header) []byte {
	var e encoder
	for _, n := range []int{h.Users, h.Trusts, h.Distrusts, h.Cap, h.Pending, h.Sorted, int(h.Round.Next)} {
		e.int(n)
	}
	for _, seq := range []model.Seq{h.Seq, h.QueueHead, h.Round.Through} {
		e.uint(uint64(seq))
	}
	e.bool(h.Starter)
	e.bool(h.CapFixed)
	for _, n := range []int{h.Unbuilt, h.UnbuiltBelow, h.Labels, h.Lists, h.Withdrawals} {
		e.int(n)
	}
	return e
}

// header reports whether the context is in format 1, whose header is shorter.
func (d *decoder) header(h *trust.Header) (formatOne bool) {
	for _, n := range []*int{&h.Users, &h.Trusts, &h.Distrusts, &h.Cap, &h.Pending, &h.Sorted} {
		*n = d.int()
	}
	h.Round.Next = model.StoredID(d.int())
	for _, seq := range []*model.Seq{&h.Seq, &h.QueueHead, &h.Round.Through} {
		*seq = model.Seq(d.uint())
	}
	if h.Starter = d.bool(); len(d.rest) == 0 {
		return true
	}
	h.CapFixed = d.bool()
	for _, n := range []*int{&h.Unbuilt, &h.UnbuiltBelow, &h.Labels, &h.Lists, &h.Withdrawals} {
		*n = d.int()
	}
	return false
}

func encodeCounts(counts model.Counts) []byte {
	e := make(encoder, 0, 2*len(counts)+2*maxBlockSize)
	e.counts(counts)
	return e
}

func encodePatch(patch model.Patch) []byte {
	e := make(encoder, 0, 3*len(patch.Deltas)+2*maxBlockSize)
	e.uint(uint64(patch.Through))
	e.counts(patch.Deltas)
	return e
}

func (d *decoder) patch() model.Patch {
	return model.Patch{Through: model.Seq(d.uint()), Deltas: d.counts(nil)}
}

// Statements are a list of users whose counts are positions in a palette of
// weights, since most people use one or two. Times follow, if there are any.
func encodeStatements[I model.ID](statements model.StatementsTo[I]) []byte {
	const searchedWeights = 32 // past these, repeats are stored again
	var palette []model.Weight
	buffer := countBuffers.Get().(*model.Counts)
	defer countBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], len(statements))[:len(statements)]
	counts, timed, position := *buffer, false, -1
	for i, s := range statements {
		if position < 0 || palette[position] != s.Weight {
			if position = slices.Index(palette[:min(len(palette), searchedWeights)], s.Weight); position < 0 {
				position, palette = len(palette), append(palette, s.Weight)
			}
		}
		counts[i], timed = model.Count{User: model.StoredID(s.To), Vouchers: int32(position)}, timed || s.Time.Known()
	}
	e := encoder(encodeCounts(counts))
	e.int(len(palette))
	for _, weight := range palette {
		e.float(float64(weight))
	}
	for i := 0; timed && i < len(statements); i++ {
		e.time(statements[i].Time)
	}
	return e
}

// countBuffers hold a list on its way to or from its packed form.
var countBuffers = sync.Pool{New: func() any { return new(model.Counts) }}

// statements reads them into the memory of buffer, which it grows as needed.
func (d *decoder) statements(buffer model.StoredStatements) model.StoredStatements {
	counts := countBuffers.Get().(*model.Counts)
	defer countBuffers.Put(counts)
	*counts = d.counts(*counts)
	palette := make([]model.Weight, 0, 4)
	for range d.count(8) {
		palette = append(palette, model.Weight(d.float()))
	}
	statements, timed := slices.Grow(buffer[:0], len(*counts))[:len(*counts)], len(d.rest) > 0
	for i, c := range *counts {
		if uint(c.Vouchers) >= uint(len(palette)) {
			d.fail()
			return nil
		}
		statements[i] = model.StoredStatement{To: c.User, Weight: palette[c.Vouchers]}
	}
	for i := 0; timed && i < len(statements); i++ {
		statements[i].Time = d.time()
	}
	return statements
}
