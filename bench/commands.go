package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
)

// makeInputs writes a town of $USERS that no other benchmark uses, ten keys for each user, and a relation
// of 100 events, in which each statement makes its author a member of one.
const makeInputs = `
bloomvine load town --users $USERS --seed 99 --db source
bloomvine export --db source --format csv -o town.csv
bloomvine users --db source --sort trusts | cut -f1 > names
sed -n '1p;200p' names > two
awk -F, 'NR > 1 { if (!($2 in n)) n[$2] = NR; print "e" n[$2] % 100 "," $1 }' town.csv > pairs.csv
awk -F, 'NR % 20 == 2 { print "untrust", $1, $2 }' town.csv > changes
awk -F, 'NR % 20 == 3 { print $1 "\t" $2 }' town.csv > asked
seq ${USERS}0 > keys`

// everyCommand runs from top to bottom. $A is the user who trusts most, and $B another.
const everyCommand = `load town.csv
map $A
map $A --depth 3
why $A $B
check $A names
rank $A --metric pagerank
rank $A --metric eigentrust
rank $A --metric appleseed
rank $A --metric advogato
predict $A $B
predict - < asked
evaluate
users
user $B
stats
communities
costs $B $A
export
export -o town.graphml
export -o town.svg
export --around $B -o around.svg
export --computed
load town.graphml --replace
trust $B newcomer --no-wait
queue list
queue drain
untrust $B newcomer
apply changes
load town.csv --merge
context list
verify
backup backup
restore backup --replace
compact
context drop town
bloom plan --items ${USERS}0
bloom build -o filter --kind counting keys
bloom test filter keys
bloom info filter
bloom remove filter keys
bloom add filter keys
bloom merge -o merged filter filter
bloom dedupe keys
bloom simulate --bits $USERS
relation load club pairs.csv
relation add club e1 newcomer
relation has club e1 $A
relation members club e1 --not e2
relation count club e1 --and e2
relation events club $A
relation overlap club
relation compare club
relation fields club --encoding base64 --field-chars 131072 -o fields.csv
relation decode club fields.csv
relation export club
relation remove club --member $A
relation drop club`

// compareCommands looks for costs that grow faster than the input. Sorting and cache misses allow for half as much again.
func (b *bench) compareCommands() error {
	const small, large = 500, 30_000
	commands, runs := strings.Split(everyCommand, "\n"), map[int][]process{}
	for _, users := range []int{small, large, 10 * large} {
		for range b.rounds {
			run, err := b.runCommands(commands, users)
			if err != nil {
				return err
			}
			for i, earlier := range runs[users] {
				run[i].wall = min(run[i].wall, earlier.wall)
			}
			runs[users] = run
		}
	}
	for i, command := range commands {
		tenfold := runs[10*large][i]
		log.Printf("   %s takes %s on %d users", command, took(runs[small][i].wall).words, small)
		b.report(result{
			work: command, input: fmt.Sprintf("%s users, in %s", format.Count(10*large), size(tenfold.peakMemory).words),
			peer: "a tenth of them", ours: took(tenfold.wall), theirs: took(runs[large][i].wall), atMost: 15,
		})
	}
	return nil
}

func (b *bench) runCommands(commands []string, users int) (run []process, err error) {
	dir, err := os.MkdirTemp(b.scratch, "commands")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	shell := func(script string) *exec.Cmd {
		cmd := exec.Command("sh", "-ec", `bloomvine() { "$PROGRAM" "$@"; }; `+script)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PROGRAM="+b.binary, fmt.Sprint("USERS=", users), "BLOOMVINE_DB="+filepath.Join(dir, "db"))
		return cmd
	}
	if _, err := output(shell(makeInputs)); err != nil {
		return nil, err
	}
	for _, command := range commands {
		p, err := measureProcess(shell("{ read A; read B; } < two; bloomvine " + command + " > /dev/null"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", command, err)
		}
		run = append(run, p)
	}
	return run, nil
}
