package perft

import "testing"

func TestTableChecksWholeKeyAndDepth(t *testing.T) {
	const key, depth, nodes = 0x0123456789abcdef, 5, 1<<56 - 1
	tab := make(table, 1)
	tab.put(key, depth, nodes)
	if got, found := tab.get(key, depth); !found || got != nodes {
		t.Errorf("got %d, %v; want %d", got, found, uint64(nodes))
	}
	if _, found := tab.get(key, depth+1); found {
		t.Error("found the count at another depth")
	}
	for bit := range 64 {
		if _, found := tab.get(key^1<<bit, depth); found {
			t.Errorf("found the count with bit %d of the key changed", bit)
		}
	}
}

func TestTableLeavesOutHugeCounts(t *testing.T) {
	tab := make(table, 1)
	tab.put(1, 20, 1<<56)
	if got, found := tab.get(1, 20); found {
		t.Errorf("found %d", got)
	}
}

func TestTableRejectsTornEntry(t *testing.T) {
	const oneKey, otherKey = 0x1111111111111111, 0x2222222222222222
	one, other := make(table, 1), make(table, 1)
	one.put(oneKey, 3, 1000)
	other.put(otherKey, 3, 2000)
	one[0][0].data.Store(other[0][0].data.Load())
	for _, key := range []uint64{oneKey, otherKey} {
		if got, found := one.get(key, 3); found {
			t.Errorf("key %x: found %d", key, got)
		}
	}
}

func TestTableKeepsLargestCounts(t *testing.T) {
	tab := make(table, 1)
	for i, nodes := range []uint64{50, 10, 40, 30, 20} {
		tab.put(uint64(i), 3, nodes)
	}
	for key := range uint64(5) {
		if _, found := tab.get(key, 3); found != (key != 1) {
			t.Errorf("key %d: found is %v", key, found)
		}
	}
}
