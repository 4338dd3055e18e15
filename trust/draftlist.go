package trust

import (
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// applyList replaces one of an author's lists, and makes the changes that follow from that.
func (d *draft) applyList(list model.List[model.Name]) (outcome Outcome, err error) {
	author, err := d.findAuthor(list.Author)
	if err != nil {
		return outcome, err
	}
	if author == nil { // nobody is created until the list is known to count
		author = &draftUser{asAuthor: &authorState{}}
	}
	old := author.asAuthor.lists
	next := model.List[model.StoredID]{Kind: list.Kind, Time: list.Time, ID: list.ID}
	if outcome.Outdated = !list.Restores && !next.Replaces(old[list.Kind]); outcome.Outdated {
		return outcome, nil
	}
	var newcomers []model.Name
	if next.Members, newcomers, err = d.listMembers(author, list); err != nil {
		return outcome, err
	}
	lists := old
	lists[list.Kind] = next
	d.makeRoomForList(author, &lists, list, len(newcomers), &outcome)
	if outcome.OverCap != nil {
		return outcome, nil //nolint:nilerr // the list is passed over, and the stream goes on
	}

	var first Receipt
	author = d.intern(list.Author, &first)
	for _, name := range newcomers {
		lists[list.Kind].Members = append(lists[list.Kind].Members, d.intern(name, &first).id)
	}
	*d.listsToWrite(author) = lists
	d.entries += len(list.Members)
	if !old.Known() {
		d.batch.Header.Lists++
	}
	if outcome.Receipts, err = d.followLists(author, &old, list.Kind); len(outcome.Receipts) > 0 {
		outcome.Receipts[0].Created = first.Created
	}
	return outcome, err
}

// listMembers returns, in order, those members of a list whom no statement or later withdrawal of the author's overrides.
// The newcomers among them are not users yet.
func (d *draft) listMembers(author *draftUser, list model.List[model.Name]) (users []model.StoredID, newcomers []model.Name, err error) {
	for _, name := range list.Members {
		user, err := d.find(name)
		if err != nil {
			return nil, nil, err
		}
		withdrawn, err := d.withdrawal(Pair{list.Author, name})
		switch {
		case err != nil:
			return nil, nil, err
		case name == list.Author || list.Time.Before(withdrawn):
		case user == nil:
			newcomers = append(newcomers, name)
		case author.statements.About(user.id).Weight == 0 || author.asAuthor.lists.Listing(user.id).Any():
			users = append(users, user.id)
		}
	}
	slices.Sort(users)
	slices.Sort(newcomers)
	return slices.Compact(users), slices.Compact(newcomers), nil
}

// makeRoomForList raises the cap if the author's trustmap would pass it, or else says that it may not.
func (d *draft) makeRoomForList(author *draftUser, lists *model.Lists[model.StoredID], list model.List[model.Name], newcomers int, outcome *Outcome) {
	size := author.trusted - followed(&author.asAuthor.lists) + followed(lists)
	if list.Kind == model.FollowList {
		size += newcomers
	}
	switch header := &d.batch.Header; {
	case size <= header.Cap || d.merging:
	case header.CapFixed:
		outcome.OverCap = &CapError{Context: header.Context, User: list.Author, Size: size, Cap: header.Cap}
	default:
		header.Cap = raisedCap(size)
		outcome.RaisedCap = header.Cap
	}
}

// followed returns how many users the lists put in their author's trustmap.
func followed(lists *model.Lists[model.StoredID]) (n int) {
	for _, user := range lists[model.FollowList].Members {
		if !lists.Listing(user)[model.MuteList] {
			n++
		}
	}
	return n
}

// raisedCap is what a cap is raised to for a trustmap that passes it, so that the next follow is not refused.
func raisedCap(size int) int { return 2 * size }

// followLists brings an author's statements into line with their lists, of which one kind has been replaced.
func (d *draft) followLists(author *draftUser, old *model.Lists[model.StoredID], kind model.ListKind) (receipts []Receipt, err error) {
	lists := &author.asAuthor.lists
	touched := slices.Concat(old[kind].Members, lists[kind].Members)
	slices.Sort(touched)
	from, err := d.name(author.id)
	if err != nil {
		return nil, err
	}
	for _, user := range slices.Compact(touched) {
		before, after := author.statements.About(user), lists.Statement(user, lists.Listing(user))
		if before.Weight == after.Weight {
			if before != after { // only its time is new
				d.record(author, after)
			}
			continue
		}
		to, err := d.name(user)
		if err != nil {
			return nil, err
		}
		if _, err := d.find(to); err != nil {
			return nil, err
		}
		receipt := Receipt{
			Change: model.Change{From: from, To: to, Weight: after.Weight, Time: lists[kind].Time},
			Undo:   model.Change{From: from, To: to, Weight: before.Weight, Time: before.Time, Restores: true, Listing: old.Listing(user)},
		}
		if err := d.set(author, after, &receipt); err != nil {
			return nil, err
		}
		receipts = append(receipts, receipt)
	}
	return receipts, nil
}

// listsToWrite returns an author's lists, which the batch will store as they are by then.
func (d *draft) listsToWrite(author *draftUser) *model.Lists[model.StoredID] {
	lists := &author.asAuthor.lists
	if d.batch.Lists == nil {
		d.batch.Lists = map[model.StoredID]*model.Lists[model.StoredID]{}
	}
	if d.batch.Lists[author.id] == nil {
		d.batch.Lists[author.id] = lists
		d.entries += entriesPerKey + len(lists[model.FollowList].Members) + len(lists[model.MuteList].Members)
	}
	return lists
}
