package canvas

// Shield takes the mouse from whatever was drawn on c, and leaves it in view.
func (c Canvas) Shield() { c.listen(zone{covers: true}) }
