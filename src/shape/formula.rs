//! How a length follows from the numbers before it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula {
    form: Operation,
    pub first: usize,
    /// The same as `first` in a formula of one number.
    pub second: usize,
    pub plus: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    Itself,
    Double,
    Triple,
    PowerOfTwo,
    Pairs,
    Sum,
    Product,
}

const OF_ONE_NUMBER: [(Operation, i64); 11] = [
    (Operation::Itself, 0),
    (Operation::Itself, -1),
    (Operation::Itself, 1),
    (Operation::Double, 0),
    (Operation::Double, -1),
    (Operation::Double, 1),
    (Operation::Triple, 0),
    (Operation::PowerOfTwo, 0),
    (Operation::PowerOfTwo, -1),
    (Operation::Pairs, 0),
    (Operation::Product, 0),
];

impl Formula {
    pub fn itself(number: usize) -> Self {
        Self { form: Operation::Itself, first: number, second: number, plus: 0 }
    }

    /// Every formula over these numbers, the likeliest first.
    pub fn all(numbers: &[usize]) -> Vec<Self> {
        let mut all = Vec::new();
        for (form, plus) in OF_ONE_NUMBER {
            all.extend(numbers.iter().map(|&first| Self { form, first, second: first, plus }));
        }
        for (place, &first) in numbers.iter().enumerate() {
            for &second in &numbers[place + 1..] {
                all.push(Self { form: Operation::Sum, first, second, plus: 0 });
                all.push(Self { form: Operation::Product, first, second, plus: 0 });
            }
        }
        all
    }

    /// Whether it is one number, give or take one.
    pub fn is_count(self) -> bool {
        self.form == Operation::Itself
    }

    pub fn is_sum(self) -> bool {
        self.form == Operation::Sum
    }

    /// How much less likely it is than a plain count.
    pub fn cost(self) -> f64 {
        match (self.form, self.plus) {
            (Operation::Itself, 0) => 0.0,
            (Operation::Itself, -1) => 0.7,
            (Operation::Itself | Operation::Double, _) => 1.3,
            _ => 2.0,
        }
    }

    pub fn renamed(self, name: impl Fn(usize) -> usize) -> Self {
        Self { first: name(self.first), second: name(self.second), ..self }
    }

    pub fn written<'a>(self, name: impl Fn(usize) -> &'a String) -> String {
        let (first, second) = (name(self.first), name(self.second));
        let base = match self.form {
            Operation::Itself => first.clone(),
            Operation::Double => format!("2{first}"),
            Operation::Triple => format!("3{first}"),
            Operation::PowerOfTwo => format!("2^{first}"),
            Operation::Pairs => format!("{first}({first}-1)/2"),
            Operation::Sum => format!("{first}+{second}"),
            Operation::Product => format!("{first}*{second}"),
        };
        if self.plus == 0 { base } else { format!("{base}{:+}", self.plus) }
    }

    /// The length at these values of `first` and `second`.
    pub fn length_of(self, first: i64, second: i64) -> Option<usize> {
        self.length(|field| Some(if field == self.first { first } else { second }))
    }

    pub fn length(self, value_of: impl Fn(usize) -> Option<i64>) -> Option<usize> {
        let first = value_of(self.first).filter(|&value| value >= 0)?;
        let second = value_of(self.second).filter(|&value| value >= 0)?;
        let length = match self.form {
            Operation::Itself => first,
            Operation::Double => first.checked_mul(2)?,
            Operation::Triple => first.checked_mul(3)?,
            Operation::PowerOfTwo => 2_i64.checked_pow(first.try_into().ok()?)?,
            Operation::Pairs => first.checked_mul(first - 1)? / 2,
            Operation::Sum => first.checked_add(second)?,
            Operation::Product => first.checked_mul(second)?,
        };
        length.checked_add(self.plus)?.try_into().ok()
    }
}
