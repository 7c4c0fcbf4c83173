//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

func init() {
	suites["kills"] = suite{"What a server loses when it is killed under a stream of events", benchKills}
}

// A killRecord sums up the kills of one home's servers.
type killRecord struct {
	kills, acknowledged, lost int
	oldestLost                time.Duration // from its acknowledgement to the kill
}

func benchKills(b *bench) error {
	const homes, killsEach = 8, 25
	records, failures := make([]killRecord, homes), make([]error, homes)
	var work sync.WaitGroup
	for i := range homes {
		own := *b
		own.dir = b.path(fmt.Sprint("kills-", i))
		work.Go(func() { failures[i] = own.killRepeatedly(killsEach, &records[i]) })
	}
	work.Wait()
	var sum killRecord
	for _, r := range records {
		sum = killRecord{sum.kills + r.kills, sum.acknowledged + r.acknowledged, sum.lost + r.lost, max(sum.oldestLost, r.oldestLost)}
	}
	table("Kills", "events acknowledged", "lost", "oldest lost, ms before the kill")
	row("%d | %d | %d | %.0f", sum.kills, sum.acknowledged, sum.lost, ms(sum.oldestLost))
	if sum.oldestLost > time.Second {
		failures = append(failures, errors.New("an event was lost more than a second after it was acknowledged"))
	}
	return errors.Join(failures...)
}

// killRepeatedly sends batches that each begin a turn of their own number in
// some sessions, so that the next server's turns tell which batches it has.
func (b *bench) killRepeatedly(kills int, record *killRecord) error {
	const sessions, perBatch = 1200, 10 // enough that saves of all sessions are frequent
	type receipt struct {
		session, turn int
		at            time.Time
	}
	var receipts []receipt
	var killedAt time.Time
	for turn := 1; ; record.kills++ {
		server, err := b.serveAgain()
		if err != nil {
			return err
		}
		turns, err := server.turnKeys()
		if damaged, _ := filepath.Glob(b.path("home/sessions/*/*.damaged-*")); damaged != nil {
			err = fmt.Errorf("the store did not open: %s", damaged)
		}
		for _, r := range receipts {
			var kept int
			_, _ = fmt.Sscanf(turns[fmt.Sprint(r.session)], fmt.Sprint(r.session, "#%d"), &kept) // a lost session has none
			if kept < r.turn {
				record.lost, record.oldestLost = record.lost+1, max(record.oldestLost, killedAt.Sub(r.at))
			}
		}
		if record.acknowledged += len(receipts); err != nil || record.kills == kills {
			server.stop()
			return err
		}

		killed := make(chan time.Time)
		time.AfterFunc(rand.N(2*time.Second), func() {
			_ = server.cmd.Process.Kill() // it is running
			killed <- time.Now()
		})
		for receipts = nil; err == nil; turn++ {
			var events bytes.Buffer
			first := rand.N(sessions - perBatch)
			for i := range perBatch {
				fmt.Fprintf(&events, `{"session":"%d","type":"approval/asked","data":{"turn":%d,"id":"1"}}`+"\n", first+i, turn)
			}
			if err = server.post(events.Bytes()); err == nil {
				for i := range perBatch {
					receipts = append(receipts, receipt{first + i, turn, time.Now()})
				}
				time.Sleep(2 * time.Millisecond)
			}
		}
		killedAt = <-killed
		server.stop()
	}
}

func (d *daemon) turnKeys() (map[string]string, error) {
	text, err := d.get("/state.json")
	if err != nil {
		return nil, err
	}
	var snapshot state.Snapshot
	err = json.Unmarshal(text, &snapshot)
	keys := map[string]string{}
	for _, row := range snapshot.Sessions {
		keys[row.ID] = row.TurnKey
	}
	return keys, err
}
