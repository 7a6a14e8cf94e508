package vault

import "time"

// drift is how far a write's time may run ahead of the clock to keep its place in order.
const drift = int64(time.Minute / time.Millisecond)

// tick dates a write to the vault, and returns the time. Writes within one millisecond
// get different times.
func (v *Vault) tick(now time.Time) int64 {
	t := now.UnixMilli()
	if ahead := v.header.UpdatedAt - t; 0 <= ahead && ahead < drift {
		t = v.header.UpdatedAt + 1
	}
	header := v.header
	header.Exists, header.UpdatedAt = true, t
	v.setHeader(header)
	return t
}

// date marks an entry as written now, and as later than all others. Another machine's
// clock may have dated those far ahead, and following it would spread wrong dates.
func (v *Vault) date(e *Entry, now time.Time) {
	e.UpdatedAt, e.sortsAt = v.tick(now), 0
	for _, r := range v.records {
		if r.order >= max(e.UpdatedAt, e.sortsAt) {
			e.sortsAt = r.order + 1
		}
	}
}

// Order is a time in Unix milliseconds that is higher for an entry that was written later, whatever the clocks said.
func (e Entry) Order() int64 { return max(e.UpdatedAt, e.sortsAt) }
