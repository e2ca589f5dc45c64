package align

import (
	"slices"
	"testing"
)

func TestLinksAreReadAndWritten(t *testing.T) {
	links, err := ParseLinks(" 0-0\t12-1  2-30\r")
	if want := []Link{{0, 0}, {12, 1}, {2, 30}}; err != nil || !slices.Equal(links, want) {
		t.Fatalf("got %v, %v; want %v", links, err, want)
	}
	if got := string(AppendLinks([]byte("> "), links)); got != "> 0-0 12-1 2-30" {
		t.Errorf("wrote %q", got)
	}
}

func TestWhatIsNoLinkIsRefused(t *testing.T) {
	for _, text := range []string{"0", "0-", "-1", "1--1", "+1-1", "1-2-3", "1?2", "a-b", "1-99999999999", "0-0,1-1"} {
		if links, err := ParseLinks(text); err == nil {
			t.Errorf("%q gave %v", text, links)
		}
	}
}
