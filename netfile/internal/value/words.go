package value

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// lower returns a short cell in lower case, and nothing for one that is too long to be any of the words here.
func lower(cell string) string {
	if len(cell) > len("did not attend") {
		return ""
	}
	return strings.ToLower(cell)
}

// Flag reads a yes or a no, however tools and people write it.
func Flag(cell string) (yes, ok bool) {
	switch lower(cell) {
	case "1", "1.0", "1,0", "yes", "y", "true", "t", "x", "✓", "✔", "✅", "ja", "oui", "sí", "wahr", "vrai":
		return true, true
	case "0", "0.0", "0,0", "no", "n", "false", "f", "nein", "non", "falsch", "faux", "✗", "✘", "❌":
		return false, true
	}
	return false, false
}

// IsMissing reports whether a cell is how some tool writes that there is no value.
func IsMissing(cell string) bool {
	switch cell {
	case "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "null", "NULL", "Null", "None", "nil", "undefined", `\N`, "(blank)", "#REF!", "#VALUE!", "#NAME?", "-", "?":
		return true
	}
	return false
}

// isApproval reports whether a cell is a word for trust that people set against an opposite. A word such as
// "friend" is not: the words beside it are as often other kinds of trust.
func isApproval(cell string) bool {
	switch lower(cell) {
	case "trust", "trusts", "trusted", "positive", "pos", "ally", "upvote", "agree", "👍",
		"vertrauen", "vertraut", "positiv", "confiance", "positif", "confianza", "confiança", "positivo", "positiva":
		return true
	}
	return false
}

// meaningOf returns the weight that a word for a kind of statement usually has.
func meaningOf(cell string) (weight model.Weight, known bool) {
	word := lower(cell)
	switch word {
	case "follow", "follows", "following", "friend", "friends", "like", "likes",
		"support", "supports", "accepted", "approved", "active", "add", "added", "attended", "present", "good", "up", "allow":
		return 1, true
	case "distrust", "distrusts", "distrusted", "mistrust", "untrusted", "block", "blocks", "blocked", "blocking", "mute", "mutes", "muted", "ban", "bans", "banned",
		"foe", "foes", "enemy", "enemies", "hostile", "rival", "dislike", "dislikes", "hate", "hates", "negative", "neg",
		"oppose", "opposes", "against", "downvote", "reported", "blacklist", "blacklisted", "blocklist", "denounce",
		"bad", "down", "disagree", "deny", "ignore", "avoid", "spam", "spammer", "scam", "scammer", "fraud", "👎",
		"adversary", "opponent", "nemesis", "rivals", "rivalry", "conflict", "suspicious",
		"misstrauen", "misstraut", "feind", "negativ", "méfiance", "défiance", "ennemi", "négatif",
		"desconfianza", "desconfiança", "enemigo", "inimigo", "negativo", "negativa":
		return -1, true
	case "untrust", "unfollow", "unfollows", "unfollowed", "unfriend", "unfriended", "remove", "removed", "delete", "deleted", "revoke", "revoked",
		"withdrawn", "rejected", "declined", "denied", "cancelled", "canceled", "absent", "no show", "no-show", "no_show", "noshow", "did not attend", "not attended":
		return 0, true
	}
	if yes, ok := Flag(word); ok && !yes {
		return 0, true
	} else if ok || isApproval(word) {
		return 1, true
	} else if isPhraseOfDistrust(cell) {
		return -1, true
	}
	return 0, false
}

// isPhraseOfDistrust recognises a few words such as "strong distrust", "does not trust" or NOT_TRUSTED.
func isPhraseOfDistrust(cell string) bool {
	if len(cell) > len("does not trust them at all") || !strings.Contains(cell, "rust") && !strings.Contains(cell, "RUST") {
		return false
	}
	return distrustPhrase().MatchString(cell)
}

var distrustPhrase = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^a-z])(dis|mis|un|(no|not|never|cannot|(do|does|ca|wo)n['’]?t)[ _-])trust`)
})

// dressedNumber reads a number as a spreadsheet may show it: 20%, or (3) or 3- for a negative one.
func dressedNumber(cell string) (number float64, ok bool) {
	plain := strings.TrimSpace(strings.Trim(cell, "()%"))
	plain, trailingMinus := strings.CutSuffix(plain, "-")
	number, err := format.ParseNumber(plain, true)
	if trailingMinus || strings.HasPrefix(cell, "(") {
		number = -math.Abs(number)
	}
	return number, err == nil
}

// deniesTrust reports whether a cell is a word such as block or unfollow. A plain no is not: it could answer any question.
func deniesTrust(cell string) bool {
	if len(cell) < 3 || cell[0] <= '9' {
		return false
	}
	weight, known := meaningOf(cell)
	_, isFlag := Flag(cell)
	return known && weight <= 0 && !isFlag
}

// IsPlus reports whether a cell is one or more plus signs.
func IsPlus(cell string) bool { return cell != "" && cell[0] == '+' && strings.Trim(cell, "+") == "" }

// IsMinus reports whether a cell is one or more minus signs or dashes. Among pluses that is distrust, and elsewhere it may be a missing value.
func IsMinus(cell string) bool {
	return cell != "" && (cell[0] == '-' || cell[0] == "−"[0]) && strings.Trim(cell, "-−–") == ""
}

// meaningAmong is [meaningOf] for one of the words of a column. A weight that is not known is the likelier one, for an example.
func meaningAmong(word string, words []string) (weight model.Weight, known bool) {
	switch weight, known = meaningOf(word); {
	case IsPlus(word):
		return model.Weight(len(word)), true
	case IsMinus(word) && slices.ContainsFunc(words, IsPlus):
		return -model.Weight(utf8.RuneCountInString(word)), true
	case known:
		return weight, true
	case IsMissing(word), IsMinus(word):
		return 0, false
	}
	if number, ok := dressedNumber(word); ok {
		return model.Weight(number), false
	}
	return model.DefaultWeight, false
}

// levelsFor returns a list of levels for some words, and reports whether the meanings of all are known.
func levelsFor(words []string) (list string, allKnown bool) {
	var levels []string
	seen, allKnown := map[string]bool{}, true
	for _, word := range words {
		weight, known := meaningAmong(word, words)
		if word = strings.ToLower(word); !seen[word] && !strings.ContainsAny(word, ",=") {
			levels = append(levels, word+"="+weight.String())
		}
		seen[word], allKnown = true, allKnown && known
	}
	return strings.Join(levels, ","), allKnown
}

// IsLevel reports whether a cell is a word that is known to stand for trust, distrust or neither.
func IsLevel(cell string) bool {
	_, known := meaningOf(cell)
	return known || IsPlus(cell) || IsMinus(cell)
}
