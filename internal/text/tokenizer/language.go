package tokenizer

import (
	"maps"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A language lists its abbreviations without their periods. Initials are
// abbreviations in every language.
type language struct {
	apostrophe    cut  // between two letters
	joiner        rune // stays inside a word, before a small letter
	abbreviations string
	beforeNumbers string // abbreviations only if a number follows
}

// quest holds the abbreviations that QuEst uses for every language.
var quest = language{
	abbreviations: `Mr Mrs Ms Messrs Mme Mlle MR MRS MS MM Dr Drs DR Prof Ph Sr St Hon Rt Rev Msgr Bart Gov
		Sen Sens Rep Reps Adj Adm Brig Capt Cmdr Col Comdr Cpl Ens Gen Lt Maj Pfc Pvt Sfc Sgt Insp Supt Surg
		Adv Asst Bldg Bros Con Corp Hosp Hr Op Ord Res Nos Nr rev v vs`,
	beforeNumbers: "No Art pp",
}

var languages = map[string]language{
	"en": {
		apostrophe:    cutBefore,
		abbreviations: quest.abbreviations,
		beforeNumbers: quest.beforeNumbers + " Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec",
	},
	"es": {
		abbreviations: "Sr Sra Srta Sres Sras Dr Dra Dña Prof Lic Ing Gral Excmo Ud Uds Vd Vds " +
			"Sto Sta Av Avda EE UU ej vs",
		beforeNumbers: "No Art art núm pág págs p pp cap vol tel aprox",
	},
	"pt": {
		abbreviations: "Sr Sra Srs Sras Dr Dra Prof Profa Eng Exmo Exma Sto Sta Av ex vs",
		beforeNumbers: "No Art art n pág p pp cap vol tel",
	},
	"de": {
		abbreviations: "Dr Prof Hr Fr St Dipl Ing Mio Mrd bzw ca vgl ggf evtl inkl sog z u d v vs",
		beforeNumbers: "Nr Art Abs Bd Kap Tel",
	},
	"fr": {
		apostrophe:    cutAfter,
		abbreviations: "MM Mme Mlle Dr Pr Me Mgr St Ste av bd cf ex vs",
		beforeNumbers: "No Art art p pp chap vol tél",
	},
	"it": {
		apostrophe:    cutAfter,
		abbreviations: "Sig Sigg Dott Dr Prof Avv Ing On Mons sig dott prof avv on cfr es vs",
		beforeNumbers: "No Art art n pag p pp cap vol tel",
	},
	"ca":  {apostrophe: cutAfter, joiner: '·'},
	"fi":  {joiner: ':'},
	"ga":  {apostrophe: cutAfter},
	"so":  {apostrophe: cutNowhere},
	"sv":  {joiner: ':'},
	"tdt": {joiner: '\''},
}

// Language returns the language in a code. A region, as in pt-BR or en_GB, changes no rule.
func Language(code string) string {
	language, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(code), "_", "-"), "-")
	return language
}

// Known returns the languages that have abbreviations of their own.
func Known() []string {
	codes := slices.Sorted(maps.Keys(languages))
	return slices.DeleteFunc(codes, func(code string) bool { return languages[code].abbreviations == "" })
}

type abbreviation int

const (
	always abbreviation = iota + 1
	beforeNumber
)

// abbreviationsWith adds the lines of a nonbreaking_prefix file to the language's own.
func (l language) abbreviationsWith(lines []string) map[string]abbreviation {
	kinds := map[string]abbreviation{}
	for initial := 'A'; initial <= 'Z'; initial++ {
		kinds[string(initial)] = always
	}
	for _, stem := range textio.AppendWords(nil, l.abbreviations) {
		kinds[stem] = always
	}
	for _, stem := range textio.AppendWords(nil, l.beforeNumbers) {
		kinds[stem] = beforeNumber
	}
	for _, line := range lines {
		// A comment gives the stem #, which no word has.
		stem, rest := textio.NextWord(line)
		stem = strings.TrimSuffix(stem, ".")
		kinds[stem] = always
		if strings.Contains(rest, "#NUMERIC_ONLY#") {
			kinds[stem] = beforeNumber
		}
	}
	return kinds
}
