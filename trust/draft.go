package trust

import (
	"maps"
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/model"
)

// A draft is a transaction in the making: a view, and the changes laid over it.
type draft struct {
	view  *View
	batch *Batch
	now   time.Time

	ids   map[model.Name]model.UserID
	users map[model.UserID]*draftUser
	// jobs are those of this draft, which the view's queue does not have yet.
	jobs *queue
}

// A draftUser is what the draft has read or changed of one user.
type draftUser struct {
	statements model.Statements
	// trusted is the size of their trustmap.
	trusted int
	// gained is the net number of followers that the draft has brought.
	gained int
	// patch is nil until the user's trustmap changes; votes are then to be added to it.
	patch *model.Patch
	votes tally
}

func newDraft(v *View) *draft {
	return &draft{
		view:  v,
		batch: &Batch{Header: v.header, Statements: map[model.UserID]model.Statements{}},
		now:   time.Now(),
		ids:   map[model.Name]model.UserID{},
		users: map[model.UserID]*draftUser{},
		jobs:  newQueue(nil),
	}
}

// apply lays one valid change over the draft. A [CapError] leaves the draft as it was.
func (d *draft) apply(change model.Change) (Receipt, error) {
	receipt := Receipt{Change: change, Undo: model.Change{From: change.From, To: change.To}}
	before, size, err := d.standing(change)
	if err != nil {
		return receipt, err
	}
	receipt.Undo.Weight, receipt.Undo.Time = before.Weight, before.Time
	if change.Weight == before.Weight && (change.Weight == 0 || !change.Time.Known() || change.Time == before.Time) {
		return receipt, nil
	}
	header := &d.batch.Header
	if change.Weight > 0 && !before.Trusts() && size >= header.Cap {
		return receipt, &CapError{Context: header.Context, User: change.From, Size: size + 1, Cap: header.Cap}
	}

	from := d.intern(change.From, &receipt)
	after := model.Statement{To: d.intern(change.To, &receipt), Weight: change.Weight, Time: change.Time}
	header.Seq++
	receipt.Seq = header.Seq
	if after.Trusts() != before.Trusts() {
		if receipt.Followers, err = d.moveTrustmap(from, after); err != nil {
			return receipt, err
		}
	}
	d.record(from, after)
	return receipt, nil
}

// standing returns the statement that a change would replace, and the size of its author's trustmap.
func (d *draft) standing(change model.Change) (before model.Statement, size int, err error) {
	author, _, err := d.find(change.From)
	if err != nil {
		return before, 0, err
	}
	subject, to, err := d.find(change.To)
	if author == nil || err != nil {
		return before, 0, err
	}
	if subject != nil {
		before = author.statements.About(to)
	}
	return before, author.trusted, nil
}

// moveTrustmap carries out what follows when s brings its subject into the
// author's trustmap or takes them out, and returns how many followers are to hear of it.
func (d *draft) moveTrustmap(from model.UserID, s model.Statement) (followers int, err error) {
	author, subject := d.users[from], d.users[s.To]
	job := model.DirtyUsers{Seq: d.batch.Header.Seq, Author: from, Subject: s.To, Weight: s.Weight, Queued: d.now}
	vote := job.Delta().Vouchers

	// Catch up under the old trustmap first: earlier jobs belong to whom the author followed then.
	if author.patch == nil {
		patch, err := d.view.snapshot.Patch(from)
		if err != nil {
			return 0, err
		}
		author.patch = &patch
		d.view.queue.collect(&author.votes, author.statements, patch.Through)
	}
	d.jobs.collect(&author.votes, author.statements, author.patch.Through)
	author.patch.Through = job.Seq
	author.votes.addTrustmap(subject.statements, vote)

	subject.gained += int(vote)
	d.batch.Follows = append(d.batch.Follows, Follow{User: s.To, Follower: from, Began: s.Trusts()})

	if job.Followers, err = d.view.FollowerCount(from); err != nil {
		return 0, err
	}
	if job.Followers += author.gained; job.Followers > 0 {
		d.jobs = d.jobs.with([]model.DirtyUsers{job})
	}
	return job.Followers, nil
}

// record puts s among its author's statements or, if it has no weight, removes the one that is there.
func (d *draft) record(from model.UserID, s model.Statement) {
	author := d.users[from]
	at, found := author.statements.Find(s.To)
	if found {
		d.count(author, author.statements[at], -1)
		author.statements = slices.Delete(author.statements, at, at+1)
	}
	if s.Weight != 0 {
		d.count(author, s, +1)
		author.statements = slices.Insert(author.statements, at, s)
	}
	d.batch.Statements[from] = author.statements
}

func (d *draft) count(author *draftUser, s model.Statement, by int) {
	if s.Trusts() {
		author.trusted += by
		d.batch.Header.Trusts += by
	} else {
		d.batch.Header.Distrusts += by
	}
}

// find reads a user into the draft. It returns nil if there is none of that name.
func (d *draft) find(name model.Name) (*draftUser, model.UserID, error) {
	if id, ok := d.ids[name]; ok {
		return d.users[id], id, nil
	}
	id, found, err := d.view.Find(name)
	if !found || err != nil {
		return nil, 0, err
	}
	statements, err := d.view.Statements(id)
	d.ids[name], d.users[id] = id, &draftUser{statements: statements, trusted: statements.Trusted()}
	return d.users[id], id, err
}

// intern returns the id of a name that find has looked for, creating the user if it found none.
func (d *draft) intern(name model.Name, receipt *Receipt) model.UserID {
	id, ok := d.ids[name]
	if !ok {
		id = model.UserID(d.batch.Header.Users)
		d.ids[name], d.users[id] = id, &draftUser{}
		d.batch.Header.Users++
		d.batch.NewUsers = append(d.batch.NewUsers, name)
		receipt.Created = append(receipt.Created, name)
	}
	return id
}

// statements returns what a user says once the draft's changes are made.
func (d *draft) statements(user model.UserID) (model.Statements, error) {
	if u, ok := d.users[user]; ok {
		return u.statements, nil
	}
	return d.view.Statements(user)
}

// finish completes the batch with the jobs and the authors' maps.
func (d *draft) finish() (err error) {
	d.batch.Queued = d.jobs.jobs
	authors := slices.DeleteFunc(slices.Sorted(maps.Keys(d.batch.Statements)), func(id model.UserID) bool {
		return d.users[id].patch == nil
	})
	d.batch.Maps, err = inParallel(authors, func(id model.UserID) (MapUpdate, error) {
		return d.view.patched(id, *d.users[id].patch, d.users[id].votes)
	})
	return err
}
