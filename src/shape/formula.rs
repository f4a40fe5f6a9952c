//! How a length follows from the numbers before it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula {
    form: Form,
    pub first: usize,
    /// The same as `first` in a formula of one number.
    pub second: usize,
    pub plus: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Itself,
    Double,
    Triple,
    PowerOfTwo,
    Pairs,
    Sum,
    Product,
}

const OF_ONE_NUMBER: [(Form, i64); 11] = [
    (Form::Itself, 0),
    (Form::Itself, -1),
    (Form::Itself, 1),
    (Form::Double, 0),
    (Form::Double, -1),
    (Form::Double, 1),
    (Form::Triple, 0),
    (Form::PowerOfTwo, 0),
    (Form::PowerOfTwo, -1),
    (Form::Pairs, 0),
    (Form::Product, 0),
];

impl Formula {
    pub fn itself(number: usize) -> Self {
        Self { form: Form::Itself, first: number, second: number, plus: 0 }
    }

    /// Every formula over these numbers, the likeliest first.
    pub fn all(numbers: &[usize]) -> Vec<Self> {
        let mut all = Vec::new();
        for (form, plus) in OF_ONE_NUMBER {
            all.extend(numbers.iter().map(|&first| Self { form, first, second: first, plus }));
        }
        for (place, &first) in numbers.iter().enumerate() {
            for &second in &numbers[place + 1..] {
                all.push(Self { form: Form::Sum, first, second, plus: 0 });
                all.push(Self { form: Form::Product, first, second, plus: 0 });
            }
        }
        all
    }

    /// Whether it is one number, give or take one.
    pub fn is_count(self) -> bool {
        self.form == Form::Itself
    }

    pub fn is_sum(self) -> bool {
        self.form == Form::Sum
    }

    /// How much less likely it is than a plain count.
    pub fn cost(self) -> f64 {
        match (self.form, self.plus) {
            (Form::Itself, 0) => 0.0,
            (Form::Itself, -1) => 0.7,
            (Form::Itself | Form::Double, _) => 1.3,
            _ => 2.0,
        }
    }

    pub fn renamed(self, name: impl Fn(usize) -> usize) -> Self {
        Self { first: name(self.first), second: name(self.second), ..self }
    }

    pub fn length(self, value_of: impl Fn(usize) -> Option<i64>) -> Option<usize> {
        let first = value_of(self.first).filter(|&value| value >= 0)?;
        let second = value_of(self.second).filter(|&value| value >= 0)?;
        let length = match self.form {
            Form::Itself => first,
            Form::Double => first.checked_mul(2)?,
            Form::Triple => first.checked_mul(3)?,
            Form::PowerOfTwo => 2_i64.checked_pow(first.try_into().ok()?)?,
            Form::Pairs => first.checked_mul(first - 1)? / 2,
            Form::Sum => first.checked_add(second)?,
            Form::Product => first.checked_mul(second)?,
        };
        length.checked_add(self.plus)?.try_into().ok()
    }
}
