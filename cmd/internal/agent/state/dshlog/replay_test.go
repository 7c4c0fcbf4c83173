package dshlog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

const header = `{"type":"session","version":0,"id":"s"}` + "\n"

type summary struct {
	Phases, Pet []string
	FinalReason string
}

func summarise(t *testing.T, log []byte) (summary, []string) {
	t.Helper()
	result, err := Replay(bytes.NewReader(log), nil)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	var s summary
	if err := result.WriteJSON(&out); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &s); err != nil {
		t.Fatalf("%s: %v", &out, err)
	}
	return s, result.Warnings
}

func read(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// compress gives each line a frame, and returns the offsets at which frames end.
func compress(t testing.TB, log []byte) (frames []byte, ends []int) {
	t.Helper()
	encoder, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(log) {
		frames = encoder.EncodeAll(line, frames)
		ends = append(ends, len(frames))
	}
	return frames, ends
}

func TestReferenceLogsReplayAsExpected(t *testing.T) {
	dir := filepath.Join(testenv.ReferenceDir(t), "cases", "dsh-logs")
	var expected map[string]summary
	if err := json.Unmarshal(read(t, dir, "expected.json"), &expected); err != nil || len(expected) == 0 {
		t.Fatalf("%d logs listed, error %v", len(expected), err)
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			got, warnings := summarise(t, read(t, dir, name))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
			if strings.Contains(name, "torn") && len(warnings) == 0 {
				t.Error("a torn log gave no warning")
			}
		})
	}
}

func TestPlainAndCompressedLogsReplayAlike(t *testing.T) {
	want := summary{
		Phases:      strings.Fields("idle thinking working waiting working thinking done thinking idle blocked"),
		Pet:         strings.Fields("idle thinking running waiting running longtask done thinking idle error"),
		FinalReason: "stop:AUTH",
	}
	plain := read(t, "testdata", "session.jsonl")
	compressed, _ := compress(t, plain)
	for _, log := range [][]byte{plain, bytes.TrimSpace(plain), compressed} {
		if got, warnings := summarise(t, log); !reflect.DeepEqual(got, want) || warnings != nil {
			t.Errorf("got %v with warnings %q, want %v", got, warnings, want)
		}
	}
}

func TestTheClockFollowsPackedChunksAndNeverStepsBack(t *testing.T) {
	var got []string
	result, err := Replay(bytes.NewReader(read(t, "testdata", "session.jsonl")), func(r state.Row) {
		got = append(got, fmt.Sprint(r.SampledAt, " ", r.Phase, "/", r.Pet))
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"1000 thinking/thinking", "1500 working/running", "2000 waiting/waiting", "5000 working/running",
		"6000 thinking/running", "91000 thinking/longtask", "300000 done/done",
		"310000 thinking/thinking", "490001 idle/idle", "490001 blocked/error",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if r := result.Final; r.ID != "child" || r.Parent != "parent" || r.Project != "/src/app" || r.Title != "Fix the build" {
		t.Errorf("the header and title gave %+v", r)
	}
}

func TestALogCutAnywhereReplaysItsWholeLinesWithAWarning(t *testing.T) {
	plain := read(t, "testdata", "session.jsonl")
	lines := slices.Collect(bytes.Lines(plain))
	compressed, ends := compress(t, plain)
	for i := 1; i < len(lines); i++ {
		whole := bytes.Join(lines[:i], nil)
		want, _ := summarise(t, whole)
		cuts := [][]byte{plain[:len(whole)+1], plain[:len(whole)+len(lines[i])-2]}
		for n := ends[i-1] + 1; n < ends[i]-4; n++ { // short of the checksum, after which the line is whole
			cuts = append(cuts, compressed[:n])
		}
		for _, log := range cuts {
			if got, warnings := summarise(t, log); !reflect.DeepEqual(got, want) || len(warnings) != 1 {
				t.Fatalf("cut at byte %d, in line %d: got %v with warnings %q, want %v and one", len(log), i+1, got, warnings, want)
			}
		}
		if _, warnings := summarise(t, compressed[:ends[i]-2]); len(warnings) != 1 {
			t.Errorf("cut in the checksum of line %d: warnings %q", i+1, warnings)
		}
	}
}

func TestDamageBeforeTheEndNamesItsLine(t *testing.T) {
	corrupt, ends := compress(t, read(t, "testdata", "session.jsonl"))
	corrupt[ends[2]-1] ^= 1
	for log, want := range map[string]string{
		"":                             "the log is empty",
		`{"type":"turn/start"}` + "\n": "line 1: not a DeepSeek Harness session log",
		`{"type":"session","i`:         "line 1: not a DeepSeek Harness session log",
		header + "\n{oops\n{}\n":       "line 3: invalid JSON",
		string(corrupt):                "line 3: CRC check failed",
	} {
		if _, err := Replay(strings.NewReader(log), nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %s", log, err, want)
		}
	}
}

func TestAnUnknownVersionAndALongLineStillReplay(t *testing.T) {
	log := `{"type":"session","version":99,"id":"s"}` + "\n" + `{"type":"turn/start","data":{"text":"` + strings.Repeat("x", 1<<20) + `"}}`
	if got, warnings := summarise(t, []byte(log)); got.FinalReason != "model" || len(warnings) != 1 {
		t.Errorf("got %v with warnings %q", got, warnings)
	}
}

func TestTheFirstMisreadLineIsNamed(t *testing.T) {
	for _, kind := range []string{"Completed", "completed.", " completed", "ｃompleted"} {
		end := `{"type":"turn/end","data":{"turn":1,"reason":{"kind":"` + kind + `"}}}` + "\n"
		_, warnings := summarise(t, []byte(`{"type":"session","id":"s"}`+"\n"+end+end))
		if len(warnings) != 1 || !strings.HasPrefix(warnings[0], `line 2: "reason.kind"`) {
			t.Errorf("%q gave the warnings %q", kind, warnings)
		}
	}
}

func TestADirectoryMeansItsNewestFormat(t *testing.T) {
	dir := t.TempDir()
	if path, err := Find(dir); err == nil {
		t.Errorf("an empty directory gave %s", path)
	}
	for _, step := range [][2]string{
		{"session.jsonl", "session.jsonl"},
		{"session.v2.jsonl.zstd", "session.v2.jsonl.zstd"},
		{"session.v10.jsonl", "session.v10.jsonl"},
		{"session.v11.jsonl.zstd.tmp", "session.v10.jsonl"},
	} {
		if err := os.WriteFile(filepath.Join(dir, step[0]), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Find(dir); got != filepath.Join(dir, step[1]) {
			t.Errorf("after adding %s: found %s (error %v), want %s", step[0], got, err, step[1])
		}
	}
}

func FuzzReplay(f *testing.F) {
	plain := read(f, "testdata", "session.jsonl")
	compressed, _ := compress(f, plain)
	f.Add(plain)
	f.Add(compressed)
	f.Fuzz(func(t *testing.T, log []byte) {
		var clock int64
		_, _ = Replay(bytes.NewReader(log), func(r state.Row) {
			if r.SampledAt < clock {
				t.Errorf("the clock went from %d back to %d", clock, r.SampledAt)
			}
			clock = r.SampledAt
		})
	})
}
