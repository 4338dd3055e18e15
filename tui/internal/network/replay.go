package network

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// speeds are in events a second.
var speeds = []int{1, 2, 5, 10, 20, 40, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000}

const (
	// usualSeconds is about the longest that a replay takes at the speed it starts with.
	usualSeconds = 60
	// seekSteps is how many presses seek from one end to the other.
	seekSteps = 20
)

// A player is the controls of the replay that plays in the context on screen, if one does.
type player struct {
	env     *screen.Env
	session *session.Session
	place   session.Place
	replay  *session.Replay
	clock   *screen.Timer // runs while it plays
	seeking *screen.Mutation
	finding *screen.Task
	prompt  *widget.Prompt
	speed   int // an index of speeds
	// target is where the controls stand, and sought the last target that the replay was sent to.
	target, sought int
}

func (p *player) refresh(place session.Place) {
	if replay := p.session.Replay(place); replay != p.replay {
		p.clock.Stop()
		p.place, p.replay = place, replay
		if replay != nil {
			p.start()
		}
	}
	if p.replay == nil || p.target == p.sought || p.seeking.Running() {
		return
	}
	replay, target := p.replay, p.target
	p.sought = target
	p.seeking = p.env.Mutate(func(ctx context.Context) error { return p.session.Seek(ctx, place, target) }, func() {}).Stoppable("").Else(func() {
		if p.replay == replay { // the controls go back to where it really stands
			p.clock.Stop()
			p.target, p.sought = replay.Position(), replay.Position()
		}
	})
}

func (p *player) start() {
	p.target, p.sought, p.speed = p.replay.Position(), p.replay.Position(), 0
	for p.speed < len(speeds)-1 && speeds[p.speed]*usualSeconds < p.replay.Len() {
		p.speed++
	}
	if p.target == 0 {
		p.play()
	}
}

// play skips a tick while the engine is behind, so that it never runs ahead of what is shown.
func (p *player) play() {
	perSecond := speeds[p.speed]
	interval := max(time.Second/time.Duration(perSecond), screen.FrameTime)
	p.clock.Every(interval, func() {
		if !p.seeking.Running() {
			p.seek(p.target + int(math.Round(interval.Seconds()*float64(perSecond))))
		}
	})
}

func (p *player) seek(position int) {
	if p.target = min(max(position, 0), p.replay.Len()); p.target == p.replay.Len() {
		p.clock.Stop()
	}
}

func (p *player) toggle() {
	if p.clock.Running() {
		p.clock.Stop()
		return
	}
	if p.target == p.replay.Len() {
		p.target = 0
	}
	p.play()
}

func (p *player) bindings() []screen.Binding {
	toggle := "play"
	if p.clock.Running() {
		toggle = "pause"
	}
	return []screen.Binding{
		screen.Bind("space", toggle, "Play or pause", p.toggle),
		screen.BindPair(",", ".", "step", "Go one event back or on", func(delta int) {
			p.clock.Stop()
			p.seek(p.target + delta)
		}),
		screen.BindPair("<", ">", "seek", "Go a twentieth of the way back or on", func(delta int) {
			p.seek(p.target + delta*max(p.replay.Len()/seekSteps, 1))
		}),
		screen.BindPair("[", "]", "speed", "Play slower or faster", func(delta int) {
			p.speed = min(max(p.speed+delta, 0), len(speeds)-1)
			if p.clock.Running() {
				p.play()
			}
		}),
		screen.Bind("@", "date", "Go to the end of a day, a month or a year", func() { p.askDate("") }).
			Unless(p.replay != nil && !p.replay.Timed, "Some rows have no time, so the replay has no dates."),
		screen.BindPair("{", "}", "user", "Go to the viewer's previous or next event: by them, or about them", p.seekUser),
		screen.Bind("e", "end", "End the replay here, to make changes of your own", p.end),
	}
}

// describeTime gives the day of an event, unless the times are no dates.
func (p *player) describeTime(event int) string {
	if !p.replay.Dated() {
		return p.replay.Time(event).String()
	}
	return format.Day(p.replay.Time(event).Seconds())
}

func (p *player) askDate(text string) {
	p.clock.Stop()
	replay := p.replay
	p.prompt.Ask(widget.Question{
		Label: "go to", Text: text, Placeholder: "from " + p.describeTime(0) + " to " + p.describeTime(replay.Len()-1), Verb: "go",
		Accept: func(text string) {
			if strings.TrimSpace(text) == "" || p.replay != replay {
				return
			}
			until, err := model.ParseUntil(text)
			position := 0
			if err == nil {
				position, err = replay.At(until)
			}
			if err != nil {
				p.askDate(text)
				p.env.Fail(err)
				return
			}
			p.seek(position)
		},
	})
}

func (p *player) seekUser(step int) {
	p.clock.Stop()
	replay, from, user := p.replay, p.target, p.session.State().Focus
	screen.Run(p.finding, func(context.Context) (int, error) {
		position, _ := replay.NextAbout(user, from, step)
		return position, nil
	}, func(position int) {
		switch {
		case p.replay != replay:
		case position != from:
			p.seek(position)
		case step > 0:
			p.env.Say("There is no later event by or about %s.", p.place.Names().Show(user))
		default:
			p.env.Say("There is no earlier event by or about %s.", p.place.Names().Show(user))
		}
	})
	p.finding.HoldKeys()
}

// end takes its turn after a seek that is under way.
func (p *player) end() {
	p.clock.Stop()
	place := p.place
	p.env.Mutate(func(context.Context) error {
		p.session.EndReplay(place)
		return nil
	}, func() {}).HoldKeys()
}

func (p *player) draw(c canvas.Canvas, focused bool) {
	pen := c.Pane("Replay", focused).Pad(1).Line(0)
	state, total := canvas.Warn.Span("‖ paused"), p.replay.Len()
	if p.clock.Running() {
		state = canvas.Good.Span("▶ playing")
	}
	button := pen.Take(10)
	button.Line(0).Spans(state)
	button.OnClick(func(int, int) { p.toggle() })

	pen.TakeRight(8).Line(0).Right(canvas.Muted, format.Short(speeds[p.speed])+"/s")
	position := p.replay.Position()
	if p.replay.Timed {
		pen.Right(canvas.Plain, "  "+p.describeTime(max(position-1, 0)))
	}
	pen.Right(canvas.Muted, " of "+format.Count(total))
	pen.TakeRight(len(format.Count(total))+2).Line(0).Right(canvas.Plain, format.Count(position))
	widget.Track(pen.Take(pen.Room()), p.target, total, p.seek)
}
