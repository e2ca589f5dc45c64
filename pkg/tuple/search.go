package tuple

import (
	"math"

	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// A search is the beam search of one sentence, and its memory, which serves the next.
//
// Hypotheses that have translated as many words share a stack, where they
// compete by their score plus an estimate of what is left. Those in one state
// are recombined: the worse becomes one more edge into the better.
type search struct {
	*Decoder
	tupleSteps, targetSteps steps

	lattice lattice
	ids     []int32 // of the source words
	spans   rows[span]

	hypotheses []hypothesis // the first is the empty one, and the last, once the search ends, the goal
	edges      []edge
	stacks     [maxSourceWords + 1]stack // a ring, since no tuple reaches further

	lists lists
}

// A state is all of a hypothesis that the scores of its continuations depend on.
type state struct {
	node, last, tuple int32
	tupleLM, targetLM ngram.State
}

type hypothesis struct {
	state
	score    float64
	option   *option // its last tuple, or nil
	lastEdge int32
}

// An edge leads to a hypothesis from a shorter one, by a tuple or by the end of the sentence.
type edge struct {
	from, previous    int32 // the hypothesis; the edge before it into the same one, or noEdge
	span              *span
	option            *option
	gain              float64
	tupleLM, targetLM float64
}

const noEdge = -1

func (s *search) run(words []string) {
	var tags []int32
	if !s.Monotone {
		tags = s.model.tag(words)
	}
	s.lattice.build(len(words), tags, &s.model.patterns)
	s.findSpans(words)

	start := hypothesis{state: state{last: -1, tupleLM: s.tupleLM.Start()}, lastEdge: noEdge}
	if s.targetLM != nil {
		start.targetLM = s.targetLM.Start()
	}
	s.hypotheses = append(s.hypotheses[:0], start)
	s.edges = s.edges[:0]
	for i := range s.stacks {
		s.stacks[i].reset()
	}
	s.stacks[0].entries = append(s.stacks[0].entries, ranked{})
	for covered := range words {
		stack := s.stackOf(covered)
		for _, entry := range stack.survivors(s.Beam) {
			s.expand(entry.hypothesis, covered)
		}
		stack.reset()
	}
	s.finish(s.stackOf(len(words)), len(words))
}

func (s *search) stackOf(covered int) *stack { return &s.stacks[covered%len(s.stacks)] }

func (s *search) expand(from int32, covered int) {
	h := s.hypotheses[from]
	spans := s.spans.at(h.node)
	for i := range spans {
		span := &spans[i]
		stack := s.stackOf(covered + span.length)
		orientation, entering := s.enter(&h, span.first())
		entering += span.score
		for k := range span.options {
			o := &span.options[k]
			gain := entering + o.before[orientation]
			promise := h.score + span.futureOf(o)
			// The models cost most of the time, so each is asked only while the tuple has a chance.
			if promise+gain+o.hope < stack.floor {
				continue
			}
			next := state{node: span.to, last: int32(span.last()), tuple: o.tuple}
			var tupleLM float64
			tupleLM, next.tupleLM = s.tupleSteps.step(h.tupleLM, o.lmWord)
			gain += o.score + s.weights[tupleLMFeature]*tupleLM
			if promise+gain+o.targetHope < stack.floor {
				continue
			}
			var targetLM float64
			targetLM, next.targetLM = s.targetSteps.walk(h.targetLM, o.lmWords)
			gain += s.weights[targetLMFeature] * targetLM
			if promise+gain >= stack.floor {
				s.add(stack, next, edge{from, noEdge, span, o, gain, tupleLM, targetLM})
			}
		}
	}
}

// enter scores the step from a hypothesis to a source position, but for the next tuple's own view of it.
func (s *search) enter(h *hypothesis, position int) (orientation, float64) {
	orientation := orientationOf(int(h.last), position)
	score := s.weights[distortionFeature] * jump(int(h.last), position)
	if h.option != nil {
		score += h.option.after[orientation]
	}
	return orientation, score
}

// add makes a hypothesis of an edge, or recombines it with the one in that state.
func (s *search) add(stack *stack, next state, e edge) {
	score := s.hypotheses[e.from].score + e.gain
	id, found := stack.states[next]
	if !found {
		id = int32(len(s.hypotheses))
		stack.states[next] = id
		s.hypotheses = append(s.hypotheses, hypothesis{next, math.Inf(-1), e.option, noEdge})
	}
	h := &s.hypotheses[id]
	if score > h.score || s.Size > 1 {
		s.link(h, e)
	}
	if score > h.score {
		h.score = score
		stack.rank(ranked{id, score + e.span.futureOf(e.option)}, found, s.Beam, s.margin)
	}
}

func (s *search) link(h *hypothesis, e edge) {
	e.previous = h.lastEdge
	h.lastEdge = int32(len(s.edges))
	s.edges = append(s.edges, e)
}

// finish ends the sentence after each complete hypothesis, in one goal.
func (s *search) finish(complete *stack, words int) {
	goal := hypothesis{lastEdge: noEdge}
	for _, entry := range complete.survivors(math.MaxInt) {
		h := &s.hypotheses[entry.hypothesis]
		e := edge{from: entry.hypothesis}
		e.tupleLM, _ = s.tupleSteps.step(h.tupleLM, ngram.EndOfSentence)
		if s.targetLM != nil {
			e.targetLM, _ = s.targetSteps.step(h.targetLM, ngram.EndOfSentence)
		}
		_, e.gain = s.enter(h, words)
		e.gain += s.weights[tupleLMFeature]*e.tupleLM + s.weights[targetLMFeature]*e.targetLM
		s.link(&goal, e)
	}
	s.hypotheses = append(s.hypotheses, goal)
}
