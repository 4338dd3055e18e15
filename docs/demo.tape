# The recording at the top of the README. With vhs and gifsicle installed, and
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
Set Height 600
Set Padding 12
Set Framerate 12
Set TypingSpeed 120ms
Set Theme "Catppuccin Mocha"
Set CursorBlink false

Hide
Type@1ms "cd $(mktemp -d) && bloomvine explore example"
Enter
Wait+Screen /direct/
Sleep 1s
Show
Sleep 2s

# Three changes, and what each does to A's map and its filter.
Type "t"
Sleep 700ms
Type "Zoe"
Enter
Sleep 2.5s
Type ":trust Zoe F"
Enter
Sleep 2.5s
Type "d"
Sleep 500ms
Type "E"
Enter
Sleep 2.5s

# A larger network, and a walk into it.
Type "o"
Sleep 700ms
Type "town"
Enter
Sleep 1.5s
Enter
Sleep 1.5s
Tab
Down@400ms 3
Enter
Sleep 2s

# The other screens.
Type "2"
Sleep 1s
Space
Sleep 3s
Type "3"
Sleep 2.5s
Type "4"
Sleep 2.5s
Type "5"
Sleep 2.5s
Type "6"
Sleep 2.5s
