# The recording at the top of the README. With vhs, tmux and gifsicle installed, and
# bloomvine on the PATH, run this at the top of the checkout:
#
#   vhs docs/demo.tape && gifsicle --batch -O3 --colors 64 docs/demo.gif

Output docs/demo.gif
Require bloomvine

Set Shell bash
Set FontFamily "DejaVu Sans Mono"
Set FontSize 15
Set LineHeight 1.0
Set LetterSpacing 0
Set Width 1100
Set Height 700
Set Padding 12
Set Framerate 12
Set TypingSpeed 120ms
Set Theme "Catppuccin Mocha"
Set CursorBlink false

# The explorer above, and a shell below, on a new database.
Hide
Type@1ms "cd $(mktemp -d) && export BLOOMVINE_DB=$PWD/db COLORTERM=truecolor LANG=C.UTF-8 && bloomvine load example && "
Type@1ms `tmux -L demo -f /dev/null -T RGB new bloomvine \; set status off \; split-window -d -l 4 "PS1='$ ' bash --norc" \; set pane-active-border-style default`
Enter
Wait+Screen /direct/
Sleep 1s
Show
Sleep 2s

# A change in the explorer, and what it does to A's map and its filter.
Type "t"
Sleep 700ms
Type "Zoe"
Enter
Sleep 4s

# A command and then a script move the explorer from the other pane.
Ctrl+B
Type "o"
Type@50ms "bloomvine distrust B F"
Enter
Sleep 3s
Type@35ms "for name in Ivy Jo Kim E; do echo trust Zoe $name; sleep 1; done | bloomvine apply"
Enter
Sleep 6.5s

# A larger network: a map, and the whole web.
Ctrl+B
Type "o"
Ctrl+B
Type "z"
Type "o"
Sleep 700ms
Type "town"
Enter
Sleep 1.5s
Enter
Sleep 1s
Type "R"
Sleep 2.5s
Type "W"
Sleep 3.5s

# Some of the other screens.
Type "2"
Sleep 1s
Space
Sleep 3s
Type "5"
Sleep 2.5s
Type "6"
Sleep 2.5s

Hide
Ctrl+B
Type ":kill-server"
Enter
