package engine

// An IgnoredSetting has been accepted, but has no effect.
type IgnoredSetting struct {
	// Key is that of [Engine.Set], or "config" for [WithConfig].
	Key string
	// Why gives the cause in words, such as "random is false".
	Why string
}

// String returns a sentence for the user.
func (s IgnoredSetting) String() string { return s.Key + " has no effect: " + s.Why }

// IgnoredSettings lists what has been given to [Open] or [Engine.Set] and has no effect on
// a search under those limits: a setting that another has switched off, or one for a
// part that the chip lacks. Such a setting is no error, so that settings can come in any
// order and one list can serve several machines.
func (e *Engine) IgnoredSettings(limits Limits) (list []IgnoredSetting) {
	e.givenLock.Lock()
	defer e.givenLock.Unlock()
	if e.given == nil {
		return nil
	}
	for _, ignored := range e.given.Ignored(limits.internal()) {
		list = append(list, IgnoredSetting(ignored))
	}
	return list
}
