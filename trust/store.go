package trust

import (
	"context"

	"github.com/bloomvine/bloomvine/model"
)

// A Store keeps contexts durably. One [Engine] at a time may use it.
type Store interface {
	// Contexts returns every context that is stored.
	Contexts() ([]ContextStore, error)
	// Publish stores whole contexts, all or none, in place of any with the same
	// names. Those stay readable until they are dropped.
	Publish(ctx context.Context, builds []Build) ([]ContextStore, error)
}

// A ContextStore keeps one context. The engine never calls Commit while another
// call on the same ContextStore runs.
type ContextStore interface {
	// Header returns the header as of the last commit.
	Header() Header
	// Snapshot returns the context as of the last commit, whatever follows.
	Snapshot() (Snapshot, error)
	// Commit writes all of a batch or none, and returns once it is on disk.
	Commit(*Batch) error
	// Drop deletes the context, which is still there if that fails.
	Drop() error
}

// A Snapshot reads one state of a context. It is safe for concurrent use.
// A record that was never written reads as empty.
type Snapshot interface {
	Name(model.StoredID) (model.Name, error)
	Find(model.Name) (id model.StoredID, found bool, err error)

	// Statements returns all that a user says, reusing the memory of buffer.
	Statements(user model.StoredID, buffer model.StoredStatements) (model.StoredStatements, error)
	// EachStatements visits, in order of id, the users who say anything. The statements are valid only during the call.
	EachStatements(visit func(model.StoredID, model.StoredStatements) error) error

	// Authors returns who takes a stance towards the user, in order of id.
	Authors(Stance, model.StoredID) ([]model.StoredID, error)
	AuthorCount(Stance, model.StoredID) (int, error)

	// Base returns the base of a computed map, reusing the memory of buffer.
	Base(viewer model.StoredID, buffer model.Counts) (model.Counts, error)
	BaseLen(viewer model.StoredID) (int, error)
	// Patch also tells whether the map is stored: see [Header.UnbuiltBelow].
	Patch(viewer model.StoredID) (patch model.Patch, stored bool, err error)

	Lists(author model.StoredID) (model.Lists[model.StoredID], error)
	EachLists(visit func(model.StoredID, *model.Lists[model.StoredID]) error) error
	// Withdrawal returns when a statement was withdrawn, if that is on record.
	Withdrawal(Pair) (model.Time, error)
	EachWithdrawal(visit func(Pair, model.Time) error) error
	Label(model.Name) (label model.Label, found bool, err error)
	EachLabel(visit func(model.Name, model.Label) error) error

	// Ascending calls read with a form of this snapshot that is for one goroutine only. It is
	// faster at reading the statements and patches of many users in order of id.
	Ascending(read func(Snapshot) error) error

	// Jobs returns the pending jobs, oldest first.
	Jobs() ([]model.DirtyUsers, error)

	Close()
}

// A Stance is trust or distrust, whatever the weight.
type Stance uint8

// The stances.
const (
	Trusting Stance = iota
	Distrusting
)

func stanceOf(weight model.Weight) Stance {
	if weight > 0 {
		return Trusting
	}
	return Distrusting
}

// A Pair is the author and the subject of a statement, who need not be users.
type Pair struct{ From, To model.Name }

// A Header sums up a stored context. Every commit rewrites it.
type Header struct {
	Stats
	// Sorted is how many users, from id 0, are in byte order of name: those that
	// the last load brought. Ranking compares their ids and never reads their names.
	Sorted int
	// Seq is the number of the last change.
	Seq model.Seq
	// QueueHead is at or before the oldest pending job, so that finding the jobs
	// need not step over all that were ever deleted.
	QueueHead model.Seq
	// Round is the worker's progress.
	Round Round
	// A user whose id is below UnbuiltBelow has a stored map only if they have a patch.
	// The last load left the others unbuilt.
	UnbuiltBelow int
	// Labels, Lists and Withdrawals count those records.
	Labels, Lists, Withdrawals int
}

// A Round is one pass of the worker over the followers of many jobs at once.
// The jobs up to Through have reached every follower whose id is below Next.
type Round struct {
	Through model.Seq
	Next    model.StoredID
}

// A Batch is all that one transaction writes.
type Batch struct {
	Header Header
	// NewUsers take the ids that follow the last user's.
	NewUsers   []model.Name
	Statements map[model.StoredID]model.StoredStatements
	// Stances are in the order that they happened.
	Stances []StanceChange
	Maps    []MapUpdate
	Queued  []model.DirtyUsers
	Retired []model.DirtyUsers

	Lists map[model.StoredID]*model.Lists[model.StoredID]
	// Withdrawals has an unknown time for a record that is to go.
	Withdrawals map[Pair]model.Time
	Labels      model.Labels
}

// A StanceChange says that Author began or ceased to take a stance towards User.
type StanceChange struct {
	Stance       Stance
	User, Author model.StoredID
	Began        bool
}

// A MapUpdate replaces the patch of a viewer's map and, if Rebased, its base.
type MapUpdate struct {
	Viewer model.StoredID
	model.ComputedTrustmap
	Rebased bool
}

// A Build is a whole context, ready to be stored. Its maps are counted as the
// store asks for them, so that they never all sit in memory.
type Build struct {
	Header Header
	// Graph's ids become the stored ones.
	Graph *model.Graph
	// Authors returns who takes a stance towards a user, in order of id.
	Authors func(Stance, model.StoredID) []model.StoredID
	// Stores reports whether a viewer's map is to be stored.
	Stores func(viewer model.StoredID) bool
	// NewCounter returns a function, for one goroutine, that counts a viewer's
	// map. Each result is good until the next call.
	NewCounter func() func(viewer model.StoredID) model.Counts
	// Entries bounds from above how many entries a viewer's map has, and is 0 for one that is not to be stored.
	Entries func(viewer model.StoredID) int
}
