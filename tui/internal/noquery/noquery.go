// Package noquery keeps Bubble Tea from asking the terminal for its background colour.
//
// Bubble Tea asks in its init, so in every command, and waits five seconds for a
// terminal that does not answer. Go initialises packages in order of import path
// as far as their imports allow. This one imports only Lip Gloss and sorts before
// Bubble Tea, so the question has an answer before it is asked. Nothing reads that
// answer: our colours suit any background.
package noquery

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
