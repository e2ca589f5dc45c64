//go:build bench

// Command synthetic-text writes a large seeded text whose n-grams repeat about
// as often as those of a natural language, for benchmarks of training.
//
// Every context has an endless ranked list of continuations, of which the first
// few are the likely ones. Each entry of that list is itself a draw from the
// context one word shorter, down to a Zipf distribution over the vocabulary.
// The lists are hashes and take no memory.
package main

import (
	"bufio"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"sort"

	"github.com/spf13/pflag"
)

// tails shapes the ranks after contexts of one to four words: a rank exceeds r
// with probability (1+r/scale)^-power.
var tails = [...]struct{ scale, power float64 }{{5, 0.33}, {3, 0.36}, {4, 0.4}, {4, 0.4}}

func main() {
	words := pflag.Int("words", 37_400_000, "number of words to write")
	types := pflag.Int("vocab-size", 158_000, "number of words to draw from")
	seed := pflag.Uint64("seed", 1, "seed of the random numbers")
	pflag.Parse()

	random := rand.New(rand.NewPCG(*seed, 0))
	unigrams := zipf(*types)
	out := bufio.NewWriter(os.Stdout)
	for written := 0; written < *words; {
		var history [len(tails)]int
		length := 1 + int(15.3*(random.ExpFloat64()+random.ExpFloat64())) // 31 words on average
		var line []byte
		for range length {
			word := draw(history, random.Uint64(), unigrams)
			copy(history[1:], history[:])
			history[0] = word
			line = append(spell(line, word), ' ')
		}
		line[len(line)-1] = '\n'
		out.Write(line)
		written += length
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

// zipf returns cumulative weights that fall as 1/rank, and faster among rare words.
func zipf(types int) []float64 {
	cumulative := make([]float64, types)
	sum := 0.0
	for i := range cumulative {
		rank := float64(i + 2)
		sum += 1 / (rank * (1 + rank/6000))
		cumulative[i] = sum
	}
	return cumulative
}

// draw picks the word, numbered from 1, that follows history, latest word first.
func draw(history [len(tails)]int, chance uint64, unigrams []float64) int {
	for n := len(tails); n > 0; n-- {
		tail := tails[n-1]
		rank := math.Floor(tail.scale * (math.Pow(uniform(chance), -1/tail.power) - 1))
		chance = scramble(math.Float64bits(rank))
		for _, word := range history[:n] {
			chance = scramble(chance + uint64(word))
		}
	}
	return 1 + sort.SearchFloat64s(unigrams, uniform(chance)*unigrams[len(unigrams)-1])
}

// uniform turns random bits into a number in (0, 1].
func uniform(bits uint64) float64 { return float64(bits>>11+1) / (1 << 53) }

func scramble(x uint64) uint64 { return rand.NewPCG(x, x).Uint64() }

// spell appends a word's syllables; frequent words have few.
func spell(line []byte, word int) []byte {
	const consonants, vowels = "tnsrl", "eaoi"
	for ; word > 0; word /= len(consonants) * len(vowels) {
		line = append(line, consonants[word%len(consonants)], vowels[word/len(consonants)%len(vowels)])
	}
	return line
}
