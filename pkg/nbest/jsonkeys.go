package nbest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// JSONKeys say where each item of the format json has its parts. A key such as "nbest.text" reaches into an object,
// or into each object of an array. One that is left empty is its own name in lower case, if the first item has that.
type JSONKeys struct {
	Hypotheses, Scores, References, Source, ID string

	IgnoreIDs bool // number the items from 0, whatever ids they have
}

// suitedTo fills in the keys that were left open. One that stays empty is not in use.
func (k JSONKeys) suitedTo(first jsontext.Value) JSONKeys {
	ifPresent := func(key string) string {
		if first.Field(key).Present() {
			return key
		}
		return ""
	}
	k.Hypotheses = cmp.Or(k.Hypotheses, "hypotheses")
	k.Scores = cmp.Or(k.Scores, "scores")
	k.References = cmp.Or(k.References, ifPresent("references"))
	k.Source = cmp.Or(k.Source, ifPresent("source"))
	if !k.IgnoreIDs {
		k.ID = cmp.Or(k.ID, ifPresent("id"))
	}
	return k
}

// A lookup finds the parts of one item, and keeps its first error.
type lookup struct {
	item jsontext.Value
	err  error
}

// all returns the value, or the array of them, that a key leads to. The flag is the one that names the key.
func (l *lookup) all(key, flag string) []jsontext.Value {
	if key == "" {
		return nil
	}
	values, found := l.under(l.item, key)
	switch {
	case !found:
		l.failf("there is no %q, only %.200s; name the key with %s", key, keysOf(l.item), flag)
	case len(values) > 0 && values[0].IsObject():
		l.failf("%q holds objects, with %.200s; name one of those, as in %s %s.KEY", key, keysOf(values[0]), flag, key)
	default:
		return values
	}
	return nil
}

// one is all for a key that must lead to a single value. That is absent if the key is not in use.
func (l *lookup) one(key, flag string) jsontext.Value {
	values := l.all(key, flag)
	if len(values) == 1 {
		return values[0]
	}
	if key != "" {
		l.failf("%q holds %d values, not one; name another key with %s", key, len(values), flag)
	}
	return jsontext.Value{}
}

func (l *lookup) has(key string) bool {
	_, found := l.under(l.item, key)
	return found
}

func (l *lookup) under(v jsontext.Value, key string) (values []jsontext.Value, found bool) {
	switch {
	case v.IsArray():
		return l.underEach(v, key)
	case key == "":
		return []jsontext.Value{v}, true
	case !v.IsObject():
		return nil, false
	case v.Field(key).Present():
		return l.under(v.Field(key), "")
	}
	outer, inner, _ := strings.Cut(key, ".")
	if inner == "" {
		return nil, false
	}
	return l.under(v.Field(outer), inner)
}

// underEach looks through the brackets around a batch of one, but does not pour several lists into one.
func (l *lookup) underEach(array jsontext.Value, key string) (values []jsontext.Value, found bool) {
	elements, uneven := 0, false
	for element := range array.Elements() {
		own, found := l.under(element, key)
		if !found {
			return nil, false
		}
		values = append(values, own...)
		elements++
		uneven = uneven || len(own) != 1
	}
	if elements > 1 && uneven {
		l.failf("an array holds arrays, where it should have one value for each hypothesis; " +
			"give each sentence an item of its own, and each hypothesis one score")
	}
	return values, true
}

func (l *lookup) failf(format string, args ...any) {
	if l.err == nil {
		l.err = fmt.Errorf(format, args...)
	}
}

// keysOf lists the keys that an object has values for, for a message.
func keysOf(object jsontext.Value) string {
	var keys []string
	object.EachField(func(name string, value jsontext.Value) {
		if value.Present() {
			keys = append(keys, name)
		}
	})
	return fmt.Sprintf("%q", keys)
}
