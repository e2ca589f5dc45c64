package report

import (
	"fmt"
	"math"

	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// An estimator is a QE system: qe-score's summary of it, its predictions, or both.
type estimator struct {
	summary             *accuracy
	predictions, labels []float64
	file                int // that the predictions came from
}

type accuracy struct {
	MAE, RMSE                      float64
	Pearson, Baseline, P           *float64
	Spearman, Confidence, Coverage *float64
}

func (r *Report) addAccuracy(label string, o *object) error {
	e := r.Estimators.of(label)
	if e.summary != nil {
		return errRepeated(label, "an MAE")
	}
	e.summary = &accuracy{
		MAE:        o.number("mae"),
		RMSE:       o.number("rmse"),
		Pearson:    o.optional("pearson"),
		Baseline:   o.optional("baseline"),
		P:          o.optional("p"),
		Spearman:   o.optional("spearman"),
		Confidence: o.optional("confidence"),
		Coverage:   o.optional("coverage"),
	}
	return o.err()
}

func (r *Report) addPrediction(label string, o *object) error {
	truth := o.number("label")
	feature := o.field("features").Field(r.Prediction)
	if err := o.err(); err != nil {
		return err
	}
	prediction, err := record.ParseNumber(feature.Spelling())
	if err != nil {
		return fmt.Errorf("the record has no feature %s that is one number; give the prediction's name with --name",
			r.Prediction)
	}
	if err := drawable(prediction.Float(), truth); err != nil {
		return err
	}
	e := r.Estimators.of(label)
	if e.labels != nil && e.file != len(r.Files) {
		return errRepeated(label, "predictions")
	}
	e.file = len(r.Files)
	e.predictions = append(e.predictions, prediction.Float())
	e.labels = append(e.labels, truth)
	return nil
}

// Accuracy is the summary if there is one, and is otherwise worked out as qe-score does it.
func (e estimator) Accuracy() *accuracy {
	if e.summary != nil {
		return e.summary
	}
	measured := qe.Evaluate(e.predictions, e.labels)
	a := &accuracy{MAE: measured.MAE, RMSE: measured.RMSE}
	if !math.IsNaN(measured.Pearson) {
		a.Pearson, a.Spearman = &measured.Pearson, &measured.Spearman
	}
	return a
}

// Scatters returns a chart for each estimator that has predictions.
func (r *Report) Scatters() (charts []chart) {
	for _, e := range r.Estimators {
		var points []point
		for i, label := range e.Value.labels {
			points = append(points, point{label, e.Value.predictions[i]})
		}
		if points == nil {
			continue
		}
		c := scatterChart(points)
		c.Title = "Predicted against true: " + e.Label
		c.XTitle, c.YTitle = "true label", "prediction"
		if len(c.Scatter) < len(points) {
			c.XTitle += fmt.Sprintf(" (%d of the %d sentences)", len(c.Scatter), len(points))
		}
		charts = append(charts, c)
	}
	return charts
}
