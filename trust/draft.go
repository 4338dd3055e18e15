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

	ids   map[model.Name]model.StoredID
	users map[model.StoredID]*draftUser
	// jobs are those of this draft, which the view's queue does not have yet.
	jobs *queue
	// entries is about how many list entries the batch will hold, counting each record as entriesPerKey more.
	entries int
	// merging is set for a load. It builds no map, leaves the cap to its caller, and replaces a time with none.
	merging bool
	// bulk is set if every map is to be counted afresh. The draft then has no limit, and makes neither patches nor jobs.
	bulk bool
}

// The more changes share a transaction, the fewer times each map is rewritten. A draft
// stops at mostEntries, which at some two bytes an entry leaves the store room to spare.
const (
	mostEntries   = 3_000_000
	entriesPerKey = 40
	// readAhead is how many changes have their users read at once, on all cores.
	readAhead = 1024
)

// A draftUser is what the draft has read or changed of one user.
type draftUser struct {
	id model.StoredID
	// statements are there once read is set, and trusted is then the size of their trustmap.
	read       bool
	statements model.StoredStatements
	trusted    int
	// gained is the net number of followers that the draft has brought.
	gained int
	// asAuthor is nil unless their statements may change.
	asAuthor *authorState
	// trustmapChanged is set once it has. votes are then to be added to their patch.
	trustmapChanged bool
	votes           votes
}

// An authorState is what a change needs to know of its author.
type authorState struct {
	patch     model.Patch
	stored    bool
	followers int
	lists     model.Lists[model.StoredID]
}

func newDraft(v *View) *draft {
	return &draft{
		view:  v,
		batch: &Batch{Header: v.header, Statements: map[model.StoredID]model.StoredStatements{}},
		now:   time.Now(),
		ids:   map[model.Name]model.StoredID{},
		users: map[model.StoredID]*draftUser{},
		jobs:  newQueue(nil),
	}
}

// fill applies updates until one fails or the draft is full.
func (d *draft) fill(updates []model.Update) ([]Outcome, error) {
	most := len(updates)
	if !d.bulk {
		most = min(most, mostEntries/(2*entriesPerKey))
	}
	outcomes, receipts := make([]Outcome, 0, most), make([]Receipt, 0, most)
	for i := 0; i < len(updates) && (d.entries < mostEntries || d.bulk); i++ {
		if i%readAhead == 0 && len(updates)-i > parallelRun && d.view.header.Users > 0 {
			if err := d.readUsers(updates[i:min(i+readAhead, len(updates))]); err != nil {
				return outcomes, err
			}
		}
		var (
			outcome Outcome
			err     error
		)
		switch update := updates[i].(type) {
		case model.Change:
			var receipt Receipt
			receipt, err = d.apply(update)
			receipts = append(receipts, receipt)
			outcome = Outcome{Receipts: slices.Clip(receipts[len(receipts)-1:]), Outdated: receipt.Outdated}
		case model.ListUpdate:
			outcome, err = d.applyList(model.List[model.Name](update))
		case model.LabelUpdate:
			outcome, err = d.applyLabel(update)
		}
		if err != nil {
			return outcomes, err
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

// apply lays one valid change over the draft. A [CapError] leaves the draft as it was.
func (d *draft) apply(change model.Change) (Receipt, error) {
	before, size, err := d.current(change)
	receipt := Receipt{Change: change, Undo: before}
	if err != nil {
		return receipt, err
	}
	receipt.Undo.Restores = change.Time.Known() || change.Listing.Any() || before.Listing.Any()
	if receipt.Outdated = !change.Restores && change.Time.Before(before.Time); receipt.Outdated {
		return receipt, nil
	}
	header := &d.batch.Header
	if change.Weight > 0 && before.Weight <= 0 && size >= header.Cap && !d.merging {
		return receipt, &CapError{Context: header.Context, User: change.From, Size: size + 1, Cap: header.Cap}
	}
	if err := d.recordWithdrawal(change); err != nil {
		return receipt, err
	}
	keepsTime := change.Time == before.Time || !change.Time.Known() && !change.Restores && !d.merging
	if change.Weight == before.Weight && (change.Weight == 0 || keepsTime && change.Listing == before.Listing) {
		return receipt, nil
	}
	author, subject := d.intern(change.From, &receipt), d.intern(change.To, &receipt)
	if err := d.set(author, model.StoredStatement{To: subject.id, Weight: change.Weight, Time: change.Time}, &receipt); err != nil {
		return receipt, err
	}
	if change.Listing != before.Listing && author.asAuthor.lists.Known() {
		d.listsToWrite(author).SetListing(subject.id, change.Listing)
	}
	return receipt, nil
}

// current returns what the author of a change now says about its subject, and the size of the author's trustmap.
func (d *draft) current(change model.Change) (before model.Change, size int, err error) {
	before = model.Change{From: change.From, To: change.To}
	author, err := d.findAuthor(change.From)
	if err != nil {
		return before, 0, err
	}
	subject, err := d.find(change.To)
	if author != nil {
		size = author.trusted
	}
	if author != nil && subject != nil {
		said := author.statements.About(subject.id)
		before.Weight, before.Time, before.Listing = said.Weight, said.Time, author.asAuthor.lists.Listing(subject.id)
	}
	if before.Weight == 0 && err == nil {
		before.Time, err = d.withdrawal(Pair{change.From, change.To})
	}
	return before, size, err
}

// set makes a change that has passed every check, and numbers it.
func (d *draft) set(author *draftUser, s model.StoredStatement, receipt *Receipt) (err error) {
	d.batch.Header.Seq++
	receipt.Seq = d.batch.Header.Seq
	if s.Trusts() != author.statements.About(s.To).Trusts() {
		if receipt.Followers, err = d.changeTrustmap(author, s); err != nil {
			return err
		}
	}
	d.record(author, s)
	return nil
}

// changeTrustmap carries out what follows when s brings its subject into the
// author's trustmap or takes them out, and returns how many followers are to hear of it.
func (d *draft) changeTrustmap(author *draftUser, s model.StoredStatement) (followers int, err error) {
	job := model.DirtyUsers{Seq: d.batch.Header.Seq, Author: author.id, Subject: s.To, Weight: s.Weight, Queued: d.now}
	subject := d.users[s.To]
	if author.asAuthor.stored && !d.bulk {
		if err := d.patchOwnMap(author, subject, job); err != nil {
			return 0, err
		}
	}
	subject.gained += int(job.Delta().Vouchers)
	if job.Followers = author.asAuthor.followers + author.gained; job.Followers > 0 && !d.bulk {
		d.jobs = d.jobs.with([]model.DirtyUsers{job})
	}
	d.entries += entriesPerKey
	return job.Followers, nil
}

// patchOwnMap counts the subject's trustmap into the author's map, or out of it.
func (d *draft) patchOwnMap(author, subject *draftUser, job model.DirtyUsers) error {
	if err := d.readStatements(subject); err != nil {
		return err
	}
	// Catch up under the old trustmap first: earlier jobs belong to whom the author followed then.
	patch, had := &author.asAuthor.patch, min(len(author.votes), d.batch.Header.Users)
	if !author.trustmapChanged {
		author.trustmapChanged, d.entries = true, d.entries+len(patch.Deltas)+entriesPerKey
		d.view.queue.collect(&author.votes, author.statements, patch.Through)
	}
	d.jobs.collect(&author.votes, author.statements, patch.Through)
	patch.Through = job.Seq
	author.votes.addTrustmap(subject.statements, job.Delta().Vouchers)
	d.entries += min(len(author.votes), d.batch.Header.Users) - had
	return nil
}

// record puts s among its author's statements or, if it has no weight, removes the one that is there.
func (d *draft) record(author *draftUser, s model.StoredStatement) {
	at, found := author.statements.Find(s.To)
	if found && s.Weight != 0 && s.Trusts() == author.statements[at].Trusts() {
		author.statements[at] = s
	} else {
		if found {
			d.count(author, author.statements[at], -1)
			author.statements = slices.Delete(author.statements, at, at+1)
		}
		if s.Weight != 0 {
			d.count(author, s, +1)
			author.statements = slices.Insert(author.statements, at, s)
		}
	}
	if _, rewritten := d.batch.Statements[author.id]; !rewritten {
		d.entries += len(author.statements) + entriesPerKey
		if d.builds(author) { // a guess, which a batch that proves too large corrects
			d.entries += min(author.trusted*d.batch.Header.Trusts/d.batch.Header.Users, d.batch.Header.Users)
		}
	}
	d.batch.Statements[author.id] = author.statements
}

// builds reports whether the commit is to store a map of the author's that was unbuilt.
func (d *draft) builds(author *draftUser) bool { return !author.asAuthor.stored && !d.merging }

// count adds a statement to the totals and to its subject's list of authors or, with a by of -1, takes it out.
func (d *draft) count(author *draftUser, s model.StoredStatement, by int) {
	if s.Trusts() {
		author.trusted += by
		d.batch.Header.Trusts += by
	} else {
		d.batch.Header.Distrusts += by
	}
	d.entries += entriesPerKey
	if !d.bulk {
		d.batch.Stances = append(d.batch.Stances, StanceChange{Stance: stanceOf(s.Weight), User: s.To, Author: author.id, Began: by > 0})
	}
}

// finish completes the batch with the jobs and the authors' maps.
func (d *draft) finish() (err error) {
	d.batch.Queued = d.jobs.jobs
	var patched, built []*draftUser
	for _, id := range slices.Sorted(maps.Keys(d.batch.Statements)) {
		if author := d.users[id]; d.builds(author) {
			built = append(built, author)
		} else if author.trustmapChanged {
			patched = append(patched, author)
		}
	}
	d.batch.Maps, err = inParallel(patched, func(author *draftUser) (MapUpdate, error) {
		return d.view.patched(author.id, author.asAuthor.patch, author.votes)
	})
	if err != nil {
		return err
	}
	return d.build(built)
}

// build counts the maps of authors whose maps were unbuilt, as they are after the whole draft.
func (d *draft) build(authors []*draftUser) error {
	updates := make([]MapUpdate, len(authors))
	err := inRuns(len(authors), 1, func(from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			var counts model.Counts
			counts, err = recount(authors[i].statements, d.statements)
			updates[i] = rebased(authors[i].id, counts, d.batch.Header.Seq)
		}
		return err
	})
	d.batch.Maps, d.batch.Header.Unbuilt = append(d.batch.Maps, updates...), d.batch.Header.Unbuilt-len(authors)
	return err
}
