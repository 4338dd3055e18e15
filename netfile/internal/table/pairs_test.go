package table_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

// pairsAsText returns the pairs of a table as "event:member ...", or the error.
func pairsAsText(t *testing.T, table string, options netfile.Options) string {
	pairs, _, err := netfile.ReadPairs(t.Context(), strings.NewReader(table), options)
	if err != nil {
		return err.Error()
	}
	var words []string
	for e, members := range pairs.TookPart {
		for _, m := range members {
			words = append(words, string(pairs.Events[e]+":"+pairs.Members[m]))
		}
	}
	return strings.Join(words, " ")
}

func TestPairsAreReadOrTheDoubtIsNamed(t *testing.T) {
	const rows = "fair,ann\nfair,bo\nfair,cy\ntalk,ann\ntalk,bo\n"
	for _, c := range []struct {
		table   string
		options netfile.Options
		want    string
	}{
		{table: "fair,ann\ntalk,bo\n", want: "fair:ann talk:bo"},
		{table: "Name;Email;Campaign Name\nAnn;a@x;fair\n", want: "fair:a@x"},
		{table: "a,b,c\n1,ann,fair\n", options: netfile.Options{Header: netfile.WithHeader, Columns: []string{"c", "2"}}, want: "fair:ann"},
		{table: "Party,Dancer\n" + rows, want: `line 1: "Party" and "Dancer" are unlike`},
		{table: "party,dancer\nfair,ann\nfair,bo\n", want: `line 1: "party" and "dancer" come up in no other row`},
		{table: "gala,zoe\nfair,ann\nfair,bo\n", want: "gala:zoe fair:ann fair:bo"},
		{table: "Event,Dancer\nfair,ann\n", want: `line 1: "Event" and "Dancer" are unlike`},
		{table: "Party,Dancer\n" + rows, options: netfile.Options{Header: netfile.WithHeader}, want: "fair:ann"},
		{table: "Party,Dancer\n" + rows, options: netfile.Options{Header: netfile.NoHeader}, want: "Party:Dancer fair:ann"},
		{table: "Contact ID,Status,Note\n1,Sent,x\n", options: netfile.Options{Header: netfile.WithHeader}, want: "the columns are"},
		{table: rows + "talk,c\x1by\n", want: "line 6: member: the name"},
	} {
		if got := pairsAsText(t, c.table, c.options); !strings.HasPrefix(got, c.want) {
			t.Errorf("%q, %+v:\n got %s\nwant %s", c.table, c.options, got, c.want)
		}
	}
}

const (
	campaign = "701000000000001AAA"
	contact  = "003000000000001AAA"
	lead     = "00Q000000000001EAA"
)

func TestPairsByEvidence(t *testing.T) {
	const both = "fair:ann fair:bo talk:ann"
	for table, want := range map[string]string{
		"Attendee Name,Session Title\nann,fair\nbo,fair\nann,talk":                            both,
		",event,user\n0,fair,ann\n1,fair,bo\n2,talk,ann":                                      both,
		"0,fair,ann\n1,fair,bo\n2,talk,ann":                                                   both,
		"V1,V2\nfair,ann\nfair,bo\ntalk,ann":                                                  both,
		"Event Date,Event,Member Type,Member\n2020-01-01,fair,x,ann\n,fair,y,bo\n,talk,x,ann": both,
		"Event,Guest,Tickets\nfair,ann,1\nfair,bo,0\ntalk,ann,1":                              both,
		"Event,Guest\nfair,ann\nfair,bo\nSubtotal,2\ntalk,ann\nGrand Totals (3 records)":      both,
		"event,member\nfair,ann\nfair,bo\ntalk,ann\nTotal,3":                                  both,
		"Event,ann,bo\nfair,1,1\ntalk,1,0":                                                    both,
		"Name,fair,talk\nann,x,x\nbo,x,":                                                      both,
		"Member,fair,talk,Total\nann,TRUE,TRUE,2\nbo,TRUE,FALSE,1\nTotal,2,1,3":               both,
		",ann,bo\nfair,2,3\ntalk,4,0":                                                         both,
		"Name,Email,fair,talk\nAnn,a@x.example,1,0\nBo,b@x.example,0,1":                       "fair:a@x.example talk:b@x.example",
		",Week 1,Week 2\nann,1,0\nbo,0,1":                                                     "Week 1:ann Week 2:bo",
		",E1,E2\nEvelyn,1,0\nLaura,1,1":                                                       "E1:Evelyn E1:Laura E2:Laura",
		"a@x.example,fair\nb@x.example,fair":                                                  "fair:a@x.example fair:b@x.example",
		"event,member\nevent1,member1\nevent2,member1":                                        "event1:member1 event2:member1",
		"event1,member1\nevent2,member2":                                                      "event1:member1 event2:member2",
		"0 1 0\n1 0 0":                                                                        "a matrix needs a header…",
		"Event,Guest,Attended\nfair,ann,No":                                                   `line 2: "Attended" has "No"…`,
		"Event,Guest,RSVP\nfair,ann,Declined":                                                 `line 2: "RSVP" has "Declined"…`,
		"Event,Guest\nfair,1.23457E+17":                                                       "line 2: the id…",

		// Salesforce.
		"Id,IsDeleted,CampaignId,LeadId,ContactId,Status,HasResponded\n00v000000000001AAA,false," + campaign + "," + lead + "," + contact + ",No Show,false\n" +
			"00v000000000002AAA,false," + campaign + "," + lead + ",,Sent,true": campaign + ":" + contact + " " + campaign + ":" + lead,
		"Campaign.Name,Lead.Email,Contact.Email\nfair,a@x,\nfair,null,b@x":            "fair:a@x fair:b@x",
		"Campaign Name,Member ID,Related Record ID\nfair,00v000000000001," + lead:     "fair:" + lead,
		"Campaign Name,Contact ID,Responded\nfair," + contact + ",0\ntalk,,0":         "fair:" + contact,
		"ID,CAMPAIGNID,LEADORCONTACTID,CONTACTID\n00v000000000001,fair," + lead + ",": "fair:" + lead,
		"Id,Event__c,Contact__c\na01000000000001,fair,ann\na01000000000002,talk,ann":  "fair:ann talk:ann",
		"00v000000000001," + contact + "," + campaign:                                 campaign + ":" + contact,
		"Campaign,Contact ID\nfair," + lead + "\ntalk," + lead[:15]:                   "fair:" + lead + " talk:" + lead,
		"Campaign,Contact ID\nfair,003Ab00000Cd1ef\nfair,003AB00000Cd1ef":             "fair:003Ab00000Cd1ef fair:003AB00000Cd1ef",
		"Campaign,Contact ID,Attended__c\nfair," + contact + ",false":                 `line 2: "Attended__c" has "false"…`,
	} {
		if got := pairsAsText(t, table, netfile.Options{}); got != want && (!strings.HasSuffix(want, "…") || !strings.HasPrefix(got, strings.TrimSuffix(want, "…"))) {
			t.Errorf("%q:\n got %s\nwant %s", table, got, want)
		}
	}
}

func TestFollowingTheAdviceGivesThePairs(t *testing.T) {
	for _, c := range []struct {
		table       string
		take        int
		value, want string
	}{
		{table: "Event,Guest,Attended\nfair,ann,Yes\nfair,bo,No", want: "fair:ann"},
		{table: "Event,Guest,Attended\nfair,ann,1\nfair,bo,0", take: 1, want: "fair:ann fair:bo"},
		{table: "Event,Guest,Cancelled\nfair,ann,0\nfair,bo,1", want: "fair:ann"},
		{table: "Event,Guest,State\nfair,ann,Checked in\nfair,bo,No Show", want: "fair:ann"},
		{table: "Note,Status,Contact ID\nfair,x,7", value: "Note,Contact ID", want: "fair:7"},
	} {
		_, _, err := netfile.ReadPairs(t.Context(), strings.NewReader(c.table), netfile.Options{})
		if got := pairsAsText(t, c.table, readtest.Follow(t, err, c.take, c.value)); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.table, got, c.want)
		}
	}
}

func FuzzPairs(f *testing.F) {
	for _, seed := range []string{"event,member\nfair,ann", ",a,b\nfair,1,0", "CampaignId,ContactId,LeadId\nx,null,y\n\nTotal,1"} {
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, text string, matrix bool) {
		options := netfile.Options{}
		if matrix {
			options.Format = netfile.Matrix
		}
		_, _, err := netfile.ReadPairs(t.Context(), strings.NewReader(text), options)
		_, badNames := netfile.ReadNames(t.Context(), strings.NewReader(text), options)
		_, badNetwork := netfile.Read(t.Context(), strings.NewReader(text), "", options)
		if message := readtest.ErrorText(err) + readtest.ErrorText(badNames) + readtest.ErrorText(badNetwork); model.Printable(message) != message {
			t.Errorf("%q is not safe to print", message)
		}
	})
}

func BenchmarkReadPairs(b *testing.B) {
	var table []byte
	random := rand.New(rand.NewPCG(1, 2))
	for row := range 2_000_000 {
		table = fmt.Appendf(table, "event-%d,003%012d\n", row/50_000, random.IntN(200_000))
	}
	b.SetBytes(int64(len(table)))
	for b.Loop() {
		if _, _, err := netfile.ReadPairs(b.Context(), bytes.NewReader(table), netfile.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
