package model

import "slices"

// A ListKind says what a [List] means.
type ListKind uint8

// The kinds. A mute beats a follow, whatever their times.
const (
	FollowList ListKind = iota
	MuteList
)

func (k ListKind) String() string { return [...]string{"follow list", "mute list"}[k] }

// A List is everyone whom its author follows, or mutes, as of one moment, as on Nostr.
// It replaces their older list of its kind. It never replaces or removes a single
// statement, whether that was typed or loaded.
type List[U Name | UserID | StoredID] struct {
	Author U
	Kind   ListKind
	Time   Time
	// ID settles a tie between two lists of one time: the lower wins.
	ID      string
	Members []U
	// Restores is for a replay that goes back: the list replaces whichever stands, even a newer one.
	Restores bool
}

// Replaces reports whether l is newer than another list. The zero List is older than any.
func (l List[U]) Replaces(old List[U]) bool {
	return !old.Time.Known() || old.Time.Before(l.Time) || old.Time == l.Time && l.ID < old.ID
}

// ConvertList returns a list with its users given in another way.
func ConvertList[From, To Name | UserID | StoredID](l List[From], convert func(From) To) List[To] {
	members := make([]To, len(l.Members))
	for i, member := range l.Members {
		members[i] = convert(member)
	}
	return List[To]{Author: convert(l.Author), Kind: l.Kind, Time: l.Time, ID: l.ID, Members: members}
}

// Lists are one author's, by kind. Their members are in order. If the author also made
// a single statement about somebody, typed or loaded, that person is in neither list.
type Lists[I ID] [2]List[I]

// A Listing says which of an author's [Lists] hold a user.
type Listing [2]bool

// Any reports whether either does.
func (l Listing) Any() bool { return l != Listing{} }

// Known reports whether the author has either list.
func (ls *Lists[I]) Known() bool { return ls[FollowList].Time.Known() || ls[MuteList].Time.Known() }

// Listing returns which of the lists hold a user.
func (ls *Lists[I]) Listing(user I) (in Listing) {
	for kind := range ls {
		_, in[kind] = slices.BinarySearch(ls[kind].Members, user)
	}
	return in
}

// SetListing puts a user in just the given lists. It may overwrite their members.
func (ls *Lists[I]) SetListing(user I, in Listing) {
	for kind := range ls {
		members := &ls[kind].Members
		switch at, found := slices.BinarySearch(*members, user); {
		case in[kind] && !found:
			*members = slices.Insert(*members, at, user)
		case !in[kind] && found:
			*members = slices.Delete(*members, at, at+1)
		}
	}
}

// Statement returns what the lists say about a user in a listing. Its Weight is 0 if nothing.
func (ls *Lists[I]) Statement(user I, in Listing) StatementTo[I] {
	switch {
	case in[MuteList]:
		return StatementTo[I]{To: user, Weight: -DefaultWeight, Time: ls[MuteList].Time}
	case in[FollowList]:
		return StatementTo[I]{To: user, Weight: DefaultWeight, Time: ls[FollowList].Time}
	}
	return StatementTo[I]{To: user}
}
