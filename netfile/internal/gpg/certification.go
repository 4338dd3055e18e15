package gpg

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
)

// A certification counts from when it is made until it is ended, if it ever is.
type certification struct {
	signer      model.Name
	made, ended model.Time
	// revoked is set if it ends by a revocation, and not by its expiry.
	revoked bool
}

// revokeAt ends c at a time, unless it has ended by then.
func (c *certification) revokeAt(when model.Time) {
	if when.Known() && !c.ended.Before(when) {
		c.ended, c.revoked = when, true
	}
}

// A keyring turns certifications into rows, as things stand at one moment.
type keyring struct {
	now  model.Time
	rows *model.Rows
	ids  model.Index[model.Name]

	expired, revoked, later int
}

func addKeys(d *collect.Document, keys []*key) error {
	network, err := d.Network("")
	if err != nil {
		return err
	}
	ring := &keyring{now: model.Unix(float64(time.Now().Unix())), rows: &network.Rows}
	if until := d.Until.Time(); until.Known() {
		ring.now = until
	}
	byPair := certificationsByPair(keys)
	for _, k := range keys {
		if !ring.now.Before(k.created) {
			if ring.ids.Number(k.id); k.label != "" {
				ring.rows.Labels.Put(k.id, model.Label{Text: k.label})
			}
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(byPair), func(a, b [2]model.Name) int { return slices.Compare(a[:], b[:]) }) {
		ring.addPair(pair[0], pair[1], byPair[pair], d.Undirected)
	}
	switch ring.rows.Users = ring.ids.Texts(); {
	case len(ring.rows.Users) == 0:
		return d.NothingYet()
	case len(ring.rows.Users) > input.MaxUsers:
		return input.ErrTooManyUsers
	}
	d.Report.Skip(ring.revoked, "certification", "revoked, or of a revoked user id or key")
	d.Report.Skip(ring.expired, "certification", "expired")
	if d.Until.Time().Known() {
		d.SkipLater(ring.later, "certification")
	} else {
		d.Report.Skip(ring.later, "certification", "dated in the future")
	}
	return nil
}

// certificationsByPair ends each certification when its signer revokes it, when the owner revokes
// the user id, or when either revokes their key. One key may be listed twice, as from two keyrings.
func certificationsByPair(keys []*key) map[[2]model.Name][]certification {
	keyRevoked := map[model.Name]model.Time{}
	for _, k := range keys {
		keyRevoked[k.id] = cmp.Or(keyRevoked[k.id], k.revoked)
	}
	byPair := map[[2]model.Name][]certification{}
	for _, k := range keys {
		for _, id := range k.userIDs {
			for _, c := range id.certifications {
				for _, when := range id.revocations[c.signer] {
					if !when.Before(c.made) {
						c.revokeAt(when)
					}
				}
				for _, when := range id.revocations[k.id] {
					if !when.Before(id.confirmed) { // or else the owner has taken it up again
						c.revokeAt(when)
					}
				}
				c.revokeAt(keyRevoked[k.id])
				c.revokeAt(keyRevoked[c.signer])
				pair := [2]model.Name{c.signer, k.id}
				byPair[pair] = append(byPair[pair], c)
			}
		}
	}
	return byPair
}

// addPair adds a row for each of one signer's certifications of one key that counts. If none does,
// it adds a withdrawal, so that a merge takes away what an earlier listing gave. The rest is history.
func (ring *keyring) addPair(signer, owner model.Name, all []certification, mutual bool) {
	slices.SortFunc(all, func(a, b certification) int { return cmp.Compare(a.made.Seconds(), b.made.Seconds()) })
	var (
		standing bool
		// lapsed is when all that came before had ended.
		lapsed model.Time
	)
	for _, c := range all {
		if ring.now.Before(c.made) {
			ring.later++
			continue
		}
		if !standing && lapsed.Before(c.made) {
			ring.rows.History = append(ring.rows.History, model.Change{From: signer, To: owner, Time: lapsed})
		}
		if !c.ended.Known() || ring.now.Before(c.ended) {
			standing = true
			ring.add(signer, owner, c.made, mutual)
			continue
		}
		if c.revoked {
			ring.revoked++
		} else {
			ring.expired++
		}
		if !standing && c.made.Before(c.ended) {
			ring.rows.History = append(ring.rows.History, model.Change{From: signer, To: owner, Weight: model.DefaultWeight, Time: c.made})
		}
		if ended := model.Unix(max(c.made.Seconds(), c.ended.Seconds())); !ended.Before(lapsed) {
			lapsed = ended
		}
	}
	if !standing && lapsed.Known() && !mutual {
		ring.rows.Withdraw(signer, owner, lapsed)
	}
}

func (ring *keyring) add(signer, owner model.Name, when model.Time, mutual bool) {
	e := model.Edge{From: ring.ids.Number(signer), To: ring.ids.Number(owner), Weight: model.DefaultWeight, Time: when}
	if ring.rows.Add(e); mutual {
		e.From, e.To = e.To, e.From
		ring.rows.Add(e)
	}
}
