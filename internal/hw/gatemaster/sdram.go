package gatemaster

// The cycles of gatemaster_sdram.sv.
const (
	sdramAccess   = 9  // from one request to the next
	sdramLatency  = 11 // from a probe to its answer
	refreshPeriod = 256
	refreshPause  = 13 // at the start of each period, in which no request is taken
	startUp       = 73 * refreshPeriod
)

// sliceEntries are wiped by each clearing.
const sliceEntries = 1 << 12

// An sdramEntry has its slot in the lowest 36 bits, as on the chip, under the key's upper bits.
type sdramEntry uint64

const slotBits, sdramTagShift = 36, 21

func entryOf(key Key, s slot) sdramEntry {
	return sdramEntry(key>>sdramTagShift)<<slotBits | sdramEntry(s.move)<<22 | sdramEntry(s.score&0x3fff)<<8 | sdramEntry(s.depth)<<2 | sdramEntry(s.bound)
}

func (e sdramEntry) slot() slot {
	return slot{Move(e >> 22 & 0x3fff), int16(e>>6) >> 2, uint8(e >> 2 & 63), uint8(e & 3)}
}

// sdramTable is gatemaster_sdram_table.sv: the table's second level. It needs no epochs, since it can be emptied at once.
type sdramTable struct {
	port
	entries   []sdramEntry
	inUse     bool
	alignedAt cycle // the first cycle of a refresh period
	idleAt    cycle
}

// align is for the first cycle of a search or a clearing.
func (t *sdramTable) align(now cycle) { t.alignedAt, t.freeAt = now+1, now+1 }

func (t *sdramTable) take(at cycle) cycle {
	at = max(at, t.freeAt)
	at = t.port.take(at+max(refreshPause-(at-t.alignedAt)%refreshPeriod, 0), sdramAccess)
	t.idleAt = at + sdramLatency
	return at
}

func (t *sdramTable) clear(now cycle, selfTest bool) {
	t.align(now)
	clear(t.entries)
	accesses := sliceEntries
	if selfTest {
		t.inUse, accesses, t.freeAt = t.entries != nil, 2*len(t.entries), t.freeAt+startUp
	}
	for i := 0; t.inUse && i < accesses; i++ {
		t.take(now)
	}
}

func (t *sdramTable) entry(key Key) *sdramEntry { return &t.entries[int(key)&(len(t.entries)-1)] }

// The rest is gatemaster_buffer.sv.

// isDeep reports whether a node or a slot of that depth belongs in the SDRAM.
func (c *core) isDeep(depth int32) bool {
	return c.sdram.inUse && max(depth, 0) >= c.margins[MarginSdramDepth]
}

func (c *core) probeSDRAM() {
	key := c.key()
	c.probeAt = c.sdram.take(c.at) + sdramLatency + 1
	if e := *c.sdram.entry(key); e>>slotBits == sdramEntry(key>>sdramTagShift) && e.slot().bound != 0 {
		c.tt = e.slot()
	}
	c.await()
}

// writeThrough is the cycle after a store. The core goes on meanwhile.
func (c *core) writeThrough() {
	key := c.key()
	*c.sdram.entry(key) = entryOf(key, c.tt)
	c.bufferFreeAt, c.state = c.sdram.take(c.at)+1, returning
}
