package table

import (
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// The roles in a relation, beside the weight.
const (
	eventRole  role = "event"
	memberRole role = "member"
)

var pairSchema = schema{
	fields: []value.Field{
		{Name: string(eventRole), Aliases: []string{"eventname", "eventid", "campaign", "campaignname", "campaignid", "activity"}},
		{Name: string(memberRole), Aliases: []string{"memberid", "contact", "contactid", "email", "attendee", "participant", "user", "person", "name"}},
		{Name: string(weightRole), Optional: true},
	},
	usualOrder: "event,member", repeatable: memberRole, columnsOption: model.OptionColumns,
	namesFields: func(headings []heading.Heading) bool {
		return slices.ContainsFunc(headings, func(h heading.Heading) bool { return eventRank(h) >= 0 }) &&
			slices.ContainsFunc(headings, func(h heading.Heading) bool { return memberRank(h) >= 0 }) &&
			!slices.ContainsFunc(headings, isNumberedThing)
	},
}

// isNumberedThing reports whether a cell is one such as event1 or "member B", which is data. The c of Salesforce's Event__c is no number.
func isNumberedThing(h heading.Heading) bool {
	return h.Has(heading.Event|heading.Person) && h.Stem() != strings.Join(h, " ") && !h.HasWord("c")
}

// eventRank says how well a heading names the event: 0 is best, and -1 is not at all.
func eventRank(h heading.Heading) int {
	if !h.Is(heading.Event, heading.Identifier) {
		return -1
	}
	// An event's name says more than its id.
	forms := []heading.Form{heading.Unstated, heading.ByName, heading.ByID, heading.ByAddress}
	return len(forms)*h.Rank("event", "events", "activity", "campaign") + slices.Index(forms, h.Form())
}

// memberRank is [eventRank] for the member. It prefers ids to names, since two people may share a name.
func memberRank(h heading.Heading) int {
	const bareMember, byID, byAddress, unstated, byName, bareName = 0, 10, 20, 25, 30, 40
	switch {
	case h.HasWord("owner", "manager", "parent", "teacher"):
		return -1
	case h.Is(heading.Person, heading.Identifier|heading.Event):
		rank := [...]int{heading.Unstated: unstated, heading.ByID: byID, heading.ByAddress: byAddress, heading.ByName: byName}[h.Form()]
		isMember := h.HasWord("member", "members")
		if isMember && h.Form() == heading.Unstated {
			rank = bareMember
		}
		if h.HasWord("lead") && h.HasWord("contact") { // Salesforce's LeadOrContactId is never empty
			rank--
		}
		// Within one form, a member comes before a contact or a lead, and those before other people.
		return rank + countTrue(!isMember, !isMember && !h.HasWord("contact", "lead"), h.HasWord("account"))
	case h.HasWord("related") && h.HasWord("record"):
		return byID
	case h.Is(heading.Identifier, 0) && h.Form() == heading.ByAddress:
		return byAddress - 1
	case h.Is(heading.Identifier, 0) && h.HasWord("name"):
		return bareName
	}
	return -1
}

// hasSalesforcePrefix reports whether text is the id of a record of one of the kinds that the prefixes stand for.
func hasSalesforcePrefix(text string, prefixes ...string) bool {
	return (len(text) == 15 || len(text) == 18) && slices.Contains(prefixes, text[:3])
}

func isContactOrLeadID(text string) bool { return hasSalesforcePrefix(text, "003", "00Q") }
func isCampaignID(text string) bool      { return hasSalesforcePrefix(text, "701") }

// isCampaignMemberID reports whether text is the id of one person's place in one campaign, and so of a row.
func isCampaignMemberID(text string) bool { return hasSalesforcePrefix(text, "00v") }

func looksLikeMember(text string) bool {
	return strings.Contains(text, "@") && strings.Contains(text, ".") || isContactOrLeadID(text)
}

func looksLikeEvent(text string) bool {
	h := heading.Parse(text)
	return isCampaignID(text) || format.IsDate(text) || h.Has(heading.Event|heading.Time) || len(h) == 2 && h[0] == "e"
}

// bestColumns returns those that a ranking accepts, the best first.
func (t *table) bestColumns(rank func(heading.Heading) int, among []*column) []*column {
	best := slices.DeleteFunc(slices.Clone(among), func(c *column) bool { return rank(c.heading) < 0 || c.kind == flags })
	slices.SortStableFunc(best, func(a, b *column) int { return rank(a.heading) - rank(b.heading) })
	return best
}

func (l *pairList) chooseRoles() (err error) {
	if l.options.Columns != nil {
		err = l.assignByList()
	} else {
		err = l.assignByEvidence()
	}
	if err == nil {
		err = l.assignByOption(weightRole, model.OptionWeight, l.weightOption)
	}
	if err != nil {
		return err
	}
	l.event, l.weight = l.columnOf(eventRole), l.columnOf(weightRole)
	for _, c := range l.columns {
		if l.roles[c.at] == memberRole {
			l.members = append(l.members, c.at)
			l.salesforce = l.salesforce || all(c.cells, isContactOrLeadID)
		}
	}
	// A lead who was converted has both, and is known as the contact from then on.
	slices.SortStableFunc(l.members, func(a, b int) int {
		return falseFirst(l.columns[a].heading.HasWord("lead"), l.columns[b].heading.HasWord("lead"))
	})
	l.salesforce = l.salesforce && !l.exported
	if l.weightOption != "" || l.options.Columns != nil {
		return nil // the user has said what counts
	}
	for _, c := range l.leftOut() {
		if !l.isSalesforceOwn(c) && !l.numbersRows(c) && (!c.counter || c.at > 0) {
			w := l.watch(c)
			w.Negatives, w.OfPairs = false, true
			l.watched = append(l.watched, w)
		}
	}
	return nil
}

// isSalesforceOwn reports whether a column is one of a campaign member's standard flags, or their status. A member is one whatever those say.
func (l *pairList) isSalesforceOwn(c *column) bool {
	name := value.Normalize(value.At(l.header, c.at))
	inCampaign := l.salesforce || l.columns[l.event].heading.HasWord("campaign")
	return slices.ContainsFunc([]string{"responded", "isdeleted", "optedout", "optout", "donotcall", "converted", "isprimary", "isactive"},
		func(flag string) bool { return strings.Contains(name, flag) }) ||
		inCampaign && (c.heading.HasWord("status") || slices.Contains([]string{"deleted", "active", "primary"}, name))
}

func (l *pairList) assignByEvidence() error {
	if l.width < 2 && l.header == nil {
		return model.AtLine(l.body[0].line(), l.errWidth(l.body[0].cells))
	}
	candidates := slices.DeleteFunc(slices.Clone(l.filledColumns()), l.identifiesRows)
	events, members := l.bestColumns(eventRank, candidates), l.bestColumns(memberRank, candidates)
	if len(members) > 1 && isMembershipID(members[0], members[1]) {
		members = members[1:]
	}
	if len(members) == 0 {
		members = keep(candidates, func(c *column) bool { return all(c.cells, looksLikeMember) && !slices.Contains(events, c) })
	}
	if len(events) == 0 {
		events = keep(candidates, func(c *column) bool { return all(c.cells, isCampaignID) })
	}
	if len(members) > 0 {
		l.assignMembers(members[0])
	}
	if len(events) > 0 {
		l.assign(eventRole, events[0].at)
	}
	return l.assignRest(slices.DeleteFunc(candidates, func(c *column) bool { return l.roles[c.at] != "" }))
}

// identifiesRows reports whether a column, beside at least two others, holds an id or a number for the row itself.
func (l *pairList) identifiesRows(c *column) bool {
	if len(l.filledColumns()) < 3 {
		return false
	}
	countsBeforeWords := l.isPositional() && c.at == 0 && c.counter && c.cells[0] <= "1" && l.columns[1].kind == words && l.columns[2].kind == words
	return all(c.cells, isCampaignMemberID) || l.numbersRows(c) && !all(c.cells, looksLikeMember) || countsBeforeWords
}

// isMembershipID reports whether a "Member ID" is that of the row: no two rows share it, while they do share the person's id beside it.
func isMembershipID(c, person *column) bool {
	return c.unique && c.heading.Form() == heading.ByID && c.heading.HasWord("member") &&
		!person.unique && person.heading.Form() == heading.ByID && person.full
}

// assignMembers adds the column of leads to that of contacts, or the reverse: a campaign's member is one or the other.
func (l *pairList) assignMembers(best *column) {
	l.assign(memberRole, best.at)
	swapped := slices.Clone(best.heading)
	for i, word := range swapped {
		if other, ok := map[string]string{"contact": "lead", "lead": "contact"}[word]; ok {
			swapped[i] = other
		}
	}
	for _, c := range l.columns {
		if c != best && best.heading.HasWord("contact", "lead") && slices.Equal(c.heading, swapped) {
			l.roles[c.at] = memberRole
		}
	}
}

// assignRest gives the roles that no heading names to the columns that are left, if there is no choice or nothing but their order to go by.
func (l *pairList) assignRest(rest []*column) error {
	open := slices.DeleteFunc([]role{eventRole, memberRole}, l.has)
	if len(open) == 0 {
		return nil
	}
	if !l.isPositional() && len(l.filledColumns()) > 2 {
		rest = slices.DeleteFunc(rest, func(c *column) bool {
			// A date may name an event, but never a member.
			isDetail := c.kind == flags || c.heading.Has(heading.Property|heading.Weight|heading.Count) || c.heading.Has(heading.Time) && !l.has(memberRole)
			repeatsOtherRole := len(open) == 1 && (memberRank(c.heading) >= 0 || eventRank(c.heading) >= 0)
			return isDetail || repeatsOtherRole
		})
	}
	if len(rest) < len(open) || len(rest) > len(open) && !l.mayGoByOrder(rest[0]) {
		return model.ChoiceErrorf("the columns are %s", l.columnNames()).Offer("say which hold the event and the member", l.askColumns())
	}
	for i, r := range open {
		l.assign(r, rest[i].at)
	}
	return nil
}

// mayGoByOrder reports whether the first column that is left can take an open role because the event usually comes just before the member.
func (l *pairList) mayGoByOrder(first *column) bool {
	switch {
	case l.has(memberRole):
		return first.at == l.columnOf(memberRole)-1
	case l.has(eventRole):
		return first.at == l.columnOf(eventRole)+1
	}
	return l.isPositional() || l.options.Header
}
