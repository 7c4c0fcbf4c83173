package bundle

import (
	"encoding/binary"
	"regexp"
	"strings"
)

// unusable matches functions that the linker must keep, but that cannot run in the
// engine. The names are as in the module, where punctuation has become "_". A name
// that Go drops only costs bytes, and one that comes into use traps in the tests.
var unusable = regexp.MustCompile(`^(` + strings.Join([]string{
	// The execution tracer, profilers, and checks that GODEBUG or a test turns on.
	`runtime\.(traceLocker\.[A-Z]|traceLocker\.(emit|event|exp|rtype|stack|start|string|unique|writer)|trace\w*Writer\.|__trace\w+_\.)`,
	`runtime\.(trace(Advance|Read(CPU)?$|SyncBatch|Stack|CPU|Frequency|Snapshot|ThreadDestroy|InitRead|StopRead)|dump\w+$|make\w*TraceFrame)`,
	`runtime\.(__profBuf_\.|__cpuProfile_\.|schedtrace|__synctestBubble_\.|checkFinalizersAndCleanups|\w*Checkmark|\w*GoroutineLeaks|initMetrics)`,
	`internal_bisect\.`,
	// What follows a panic's message.
	`runtime\.(traceback(\d|others\w*|trap|Hexdump)?$|print(Args|FuncName|createdby\d?|AncestorTraceback\w*|OneCgoTraceback|CgoTraceback)$|goroutineheader)`,
	`runtime\.(\w*hexdump\w*$|__hexdump\w+_\.|gcDumpObject|badPointer|__mspan_\.reportZombies)`,
	// What fmt would need to print dates, maps and methods.
	`time\.(Time\.(append|AppendFormat|GoString|String|Format|Marshal|locabs|Date)|nextStdChunk|tz|__Location_\.|appendInt|appendNano)`,
	`internal_fmtsort\.|slices\.\w+_go\.shape\.struct___Key_reflect`,
	`reflect\.(callMethod|funcLayout|newAbiDesc|__abiSeq_\.|addTypeBits|makeMethodValue|methodReceiver|__MapIter_\.)`,
}, "|") + `)`)

// snip returns a code section in which the unusable functions only trap. It goes by
// the names of the module's own functions, in order.
func snip(code []byte, names []string) []byte {
	const noLocals, unreachable, end = 0, 0, 0x0b
	r := reader{code}
	count := r.number()
	snipped := binary.AppendUvarint(nil, uint64(count))
	for _, name := range names[len(names)-count:] {
		body := r.bytes(r.number())
		if unusable.MatchString(name) {
			body = []byte{noLocals, unreachable, end}
		}
		snipped = appendSized(snipped, body)
	}
	return snipped
}

// functionNames reads the custom section "name", or returns nil for another.
func functionNames(section []byte) (names []string) {
	r := reader{section}
	if string(r.bytes(r.number())) != "name" {
		return nil
	}
	r.bytes(1) // the subsection for functions
	r.number() // its size
	for range r.number() {
		r.number() // the function's index
		names = append(names, string(r.bytes(r.number())))
	}
	return names
}
