//! Notes what is true of the inputs of some questions, alone and in pairs.

use super::{
    Family, Framing, Given, LONG, Shape, Variable, alphabet, numbers, uses_items_as_places,
};
use crate::budget::Budget;
use crate::pattern::{Input, Property, Quantity, magnitude};
use crate::rules::Value;

impl Family {
    /// Notes the properties of one input, and gives it with its columns.
    pub(super) fn describe(
        &mut self,
        framing: Framing,
        input: Input,
        shape: Shape,
        values: Vec<Value>,
        budget: &Budget,
    ) -> Vec<Given> {
        let all = numbers(&values);
        let greatest = all.iter().map(magnitude).max().unwrap_or(Value::Int(0));
        let is_like = matches!(framing, Framing::Bare | Framing::Broad | Framing::Narrow);
        let variable = Variable {
            input,
            shape: shape.clone(),
            is_signed: all.iter().any(Value::is_negative),
            length: values.iter().filter_map(Value::len).max().unwrap_or(0),
            magnitude: greatest.as_i64().filter(|_| is_like).unwrap_or(i64::MAX),
            letters: match shape {
                Shape::Text | Shape::Words => alphabet(&self.game, &values, budget),
                _ => Vec::new(),
            },
        };
        let given = Given { variable, values };
        if shape != Shape::Number && !matches!(input, Input::Column { .. }) {
            self.describe_length(framing, &given);
        }
        let mut columns = Vec::new();
        match &shape {
            Shape::Graph(structure) => self.add(Property::Graph(input, structure.clone())),
            Shape::Text | Shape::Words => {
                let mut letters = given.variable.letters.clone();
                letters.sort_unstable();
                letters.dedup();
                self.add(Property::Letters(input, letters));
            }
            Shape::Rows { width } => {
                let Input::Param(param) = input else {
                    return Vec::new();
                };
                for column in 0..*width {
                    let of_rows = |rows: &Value| rows.items().map(|row| row.item(column)).collect();
                    let values = given.values.iter().map(of_rows).collect();
                    columns.extend(self.describe(
                        framing,
                        Input::Column { param, column },
                        Shape::Numbers,
                        values,
                        budget,
                    ));
                }
            }
            Shape::Number | Shape::Numbers | Shape::Lists => {
                self.describe_numbers(framing, &given, &all)
            }
        }
        self.describe_order(framing, &given, &all);
        columns.insert(0, given);
        columns
    }

    fn describe_length(&mut self, framing: Framing, given: &Given) {
        let input = given.variable.input;
        let lengths = || given.values.iter().filter_map(Value::len);
        let shortest = lengths().min().unwrap_or(0);
        let length = Quantity::Length(input);
        let is_tuple = shortest == given.variable.length && given.variable.shape == Shape::Numbers;
        if is_tuple && framing == Framing::Narrow && shortest <= 7 {
            return self.add(Property::Equal(length, Quantity::Zero, shortest as i64));
        }
        if is_tuple && shortest <= 4 {
            self.add(Property::AtMost(length, Quantity::Zero, shortest as i64));
        }
        let least = if framing == Framing::Narrow { 3 } else { 1 };
        self.add(Property::AtMost(
            Quantity::Zero,
            length,
            -(shortest.min(least) as i64),
        ));
        if framing == Framing::Narrow && lengths().all(|length| length % 2 == shortest % 2) {
            self.add(Property::Parity(input, shortest % 2));
        }
        let is_rectangular = |rows: &Value| rows.items().all(|row| row.len() == rows.item(0).len());
        if matches!(given.variable.shape, Shape::Lists | Shape::Words)
            && given.values.iter().all(is_rectangular)
        {
            self.add(Property::Rectangular(input));
        }
    }

    fn describe_numbers(&mut self, framing: Framing, given: &Given, all: &[Value]) {
        let input = given.variable.input;
        let (Some(least), Some(greatest)) = (all.iter().min(), all.iter().max()) else {
            return;
        };
        let floor = match (framing, &given.variable.shape) {
            (Framing::Narrow, Shape::Number) => 3,
            (Framing::Narrow, _) if *greatest > Value::Int(9) => 2,
            _ => 1,
        };
        let has_few_values =
            all.len() >= LONG && magnitude(least).max(magnitude(greatest)) <= Value::Int(9);
        let least = match least.clone().min(floor.into()).as_i64() {
            Some(1)
                if has_few_values
                    && *greatest == Value::Int(1)
                    && !matches!(input, Input::Parts(_)) =>
            {
                Some(0)
            }
            least => least.filter(|&least| least >= 0 || has_few_values),
        };
        let is_implied = matches!(input, Input::Field(field) | Input::Parts(field)
            if least == Some(0) && !self.game.rules().fields[field].signed);
        if let Some(least) = least.filter(|_| !is_implied) {
            self.add(Property::at_least(input, least));
        }
        if let Some(greatest) = greatest.as_i64().filter(|_| has_few_values) {
            self.add(Property::at_most(input, greatest));
        }
    }

    fn describe_order(&mut self, framing: Framing, given: &Given, all: &[Value]) {
        let input = given.variable.input;
        let length = given.variable.length;
        let holds = |property: &Property| given.values.iter().all(|value| property.holds_of(value));
        let is_bag =
            matches!(input, Input::Field(field) if self.game.rules().fields[field].kind.is_bag());
        let is_varied = given
            .values
            .iter()
            .any(|value| value.items().any(|item| item != value.item(0)));
        if !is_varied || matches!(given.variable.shape, Shape::Graph(_)) {
            return;
        }
        let is_sorted = length >= 5 && !is_bag && holds(&Property::Sorted(input));
        let span = all
            .iter()
            .max()
            .zip(all.iter().min())
            .map(|(high, low)| high.minus(low));
        let is_crowded = span.is_none_or(|span| span < (length * length / 3).into());
        let is_meant =
            length >= 5 && (is_crowded || is_sorted) && given.variable.shape != Shape::Text;
        let candidates = [
            (is_sorted, Property::Sorted(input)),
            (
                is_meant || framing == Framing::Narrow,
                Property::Distinct(input),
            ),
            (length >= LONG, Property::Palindrome(input)),
        ];
        for (is_wanted, property) in candidates {
            if is_wanted && holds(&property) {
                self.add(property);
            }
        }
    }

    /// Notes how one input is bound by another, or by its own length.
    pub(super) fn relate(
        &mut self,
        framing: Framing,
        first: &Given,
        second: &Given,
        order: std::cmp::Ordering,
    ) {
        let [own, other] = [first, second].map(|given| given.variable.input);
        let pairs = || first.values.iter().zip(&second.values);
        let size = |value: &Value| value.len().map_or_else(|| value.clone(), Value::from);
        let greatest = |value: &Value| numbers(std::slice::from_ref(value)).into_iter().max();
        let quantity = |given: &Given| match given.variable.shape {
            Shape::Number => Quantity::Greatest(given.variable.input),
            _ => Quantity::Length(given.variable.input),
        };
        let [is_number, is_other_number] =
            [first, second].map(|given| given.variable.shape == Shape::Number);
        let is_column = |input| matches!(input, Input::Column { .. });
        let is_like = matches!(framing, Framing::Broad | Framing::Narrow);
        let has_sizes = order.is_ne() && !is_column(own) && !is_column(other);

        // Lengths that go together, and numbers that are a length.
        let gap = size(&first.values[0])
            .minus(&size(&second.values[0]))
            .as_i64()
            .filter(|gap| gap.abs() <= 1);
        let is_telling = second.variable.length >= 5 || gap == Some(0) && !is_number;
        if is_number
            && is_other_number
            && order.is_gt()
            && is_like
            && pairs().all(|(own, other)| own == other)
        {
            return self.add(Property::Equal(quantity(first), quantity(second), 0));
        }
        if let Some(gap) = gap
            .filter(|_| has_sizes && !is_other_number && is_telling && (is_number || order.is_gt()))
            && pairs().all(|(own, other)| size(own).minus(&size(other)) == Value::Int(gap))
        {
            self.add(Property::Equal(quantity(first), quantity(second), gap));
            if is_number {
                return;
            }
        }

        // The rules cannot see how many parts there are, so that number bounds nothing.
        let counts_parts = matches!(other, Input::Parts(_));
        let is_graph = matches!(second.variable.shape, Shape::Graph(_));
        if counts_parts || framing == Framing::Bare && !is_graph {
            return;
        }

        // Numbers that reach toward a bound and do not pass it are likely to be indices or places.
        let has_numbers = matches!(
            first.variable.shape,
            Shape::Number | Shape::Numbers | Shape::Lists
        );
        if has_numbers && !is_column(other) && !(is_number && is_other_number) {
            let bound = |test: &dyn Fn(Value, Value) -> bool| {
                pairs().all(|(own, other)| greatest(own).is_none_or(|own| test(own, size(other))))
            };
            let reaches = |times: usize| {
                pairs().any(|(own, other)| {
                    greatest(own).is_some_and(|own| {
                        (0..times).fold(Value::Int(0), |sum, _| sum.plus(&own)) >= size(other)
                    })
                })
            };
            let is_large = size(&second.values[0]) >= LONG.into();
            let is_near = if is_other_number {
                reaches(2)
            } else {
                is_graph && is_number || reaches(8)
            };
            // A judge that gives n numbers up to n need not mean them as places.
            let is_meant = framing == Framing::Narrow
                || is_number
                || is_other_number
                || order.is_ne()
                || uses_items_as_places(&self.game)
                || self.scope.properties.contains(&Property::Distinct(own));
            if is_large && is_near && is_meant && bound(&|own, other| own <= other) {
                let more = if !is_other_number && bound(&|own, other| own < other) {
                    -1
                } else {
                    0
                };
                self.add(Property::AtMost(
                    Quantity::Greatest(own),
                    quantity(second),
                    more,
                ));
            }
        }

        let keeps_order = match framing {
            Framing::Narrow => has_sizes && (is_number || is_other_number),
            Framing::AnyParams => has_sizes,
            _ => false,
        };
        if keeps_order && pairs().all(|(own, other)| size(own) <= size(other)) {
            let is_equal = pairs().all(|(own, other)| size(own) == size(other));
            if framing == Framing::Narrow || !is_equal {
                self.add(Property::AtMost(quantity(first), quantity(second), 0));
            }
        }

        let are_lists =
            first.variable.shape == Shape::Numbers && second.variable.shape == Shape::Numbers;
        if order.is_eq()
            || !are_lists
            || first.variable.length < 6
            || first.variable.magnitude.min(second.variable.magnitude) < 4
        {
            return;
        }
        let below = |more: i64| {
            let more = Value::Int(more);
            let is_below = |(own, other): (&Value, &Value)| {
                own.items()
                    .zip(other.items())
                    .all(|(low, high)| low <= high.plus(&more))
            };
            pairs().all(|(own, other)| own.len() == other.len() && is_below((own, other)))
        };
        if let Some(more) = [-1, 0].into_iter().find(|&more| below(more)) {
            self.add(Property::Below(own, other, more));
        }
        let count = first.variable.length + second.variable.length;
        let is_crowded =
            first.variable.magnitude.max(second.variable.magnitude) < (count * count / 12) as i64;
        let is_apart = |(own, other): (&Value, &Value)| {
            let own: hashbrown::HashSet<Value> = own.items().collect();
            other.items().all(|item| !own.contains(&item))
        };
        if order.is_gt() && is_crowded && pairs().all(is_apart) {
            self.add(Property::Disjoint(own, other));
        }
    }
}
