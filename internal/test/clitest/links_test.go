package clitest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```.*?^```$")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// TestLinks checks that each relative link in the README and docs/ leads to a file, and to the heading that it names.
func TestLinks(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(realdata.Root(), "docs", "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages (error: %v)", err)
	}
	pages = append(pages, filepath.Join(realdata.Root(), "README.md"))
	checked := 0
	for _, page := range pages {
		prose := codeSpan.ReplaceAllString(withoutExamples(t, page), "")
		for _, link := range linkTarget.FindAllStringSubmatch(prose, -1) {
			if !strings.Contains(link[1], "://") {
				checkLink(t, page, link[1])
				checked++
			}
		}
	}
	if checked == 0 {
		t.Error("the docs have no links to check")
	}
}

func checkLink(t *testing.T, page, link string) {
	file, anchor, hasAnchor := strings.Cut(link, "#")
	target := page
	if file != "" {
		target = filepath.Join(filepath.Dir(page), file)
	}
	if _, err := os.Stat(target); err != nil {
		t.Errorf("%s: %s leads to no file", filepath.Base(page), link)
		return
	}
	if hasAnchor && !hasHeading(withoutExamples(t, target), anchor) {
		t.Errorf("%s: %s leads to no heading", filepath.Base(page), link)
	}
}

// hasHeading makes anchors as GitHub does: lower case, no punctuation, and hyphens for spaces.
func hasHeading(text, anchor string) bool {
	for _, heading := range headingLine.FindAllStringSubmatch(text, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		if strings.ReplaceAll(words, " ", "-") == anchor {
			return true
		}
	}
	return false
}

// withoutExamples reads a page less its fenced blocks, whose shell comments would pass for headings.
func withoutExamples(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return fencedBlock.ReplaceAllString(string(text), "")
}
