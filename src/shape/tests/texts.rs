//! Test problems about words, grids and matrices.

use super::kit::{ToyProblem, require};

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";

pub const PROBLEMS: &[ToyProblem] = &[
    ToyProblem {
        name: "a word with its length and a bound",
        generate: |out| {
            let [n, _] = out.head([500..=900, 2..=4]);
            out.word(n, "abcdefgh");
        },
        judge: |input| {
            let [n, k] = input.head([1..=1000, 1..=26])?;
            let word = input.word(n..=n, LOWERCASE).filter(|_| k <= n)?.as_bytes();
            Some(
                word.windows(4).any(|run| run[0] == run[1] && run[2] == run[3] && run[0] != run[2]),
            )
        },
        witness: "4 1\naabb\n",
    },
    ToyProblem {
        name: "two words of one length, with CRLF",
        generate: |out| {
            let length = out.pick(200..=400);
            out.word(length, "ACGT");
            out.word(length, "ACGT");
            out.text = out.text.replace('\n', "\r\n");
        },
        judge: |input| {
            let one = input.word(2..=1000, "ACGT\r")?.strip_suffix('\r')?;
            let other = input.word(2..=1000, "ACGT\r")?.strip_suffix('\r')?;
            require(one.len() == other.len())?;
            Some(one.contains("GAT") && other.contains('C'))
        },
        witness: "GAT\r\nCAA\r\n",
    },
    ToyProblem {
        name: "a palindrome",
        generate: |out| {
            let length = out.pick(100..=200);
            let half = out.letters(length, "abc");
            out.line([half.chars().chain(half.chars().rev()).collect::<String>()]);
        },
        judge: |input| {
            let word = input.word(1..=1000, LOWERCASE)?;
            require(word.chars().eq(word.chars().rev()))?;
            Some(word.contains("abc"))
        },
        witness: "abcba\n",
    },
    ToyProblem {
        name: "huge numbers",
        generate: |out| {
            for _ in 0..2 {
                let length = out.pick(100..=300);
                let first = out.letters(1, "123456789");
                out.text += &first;
                out.word(length, "0123456789");
            }
        },
        judge: |input| {
            let one = input.word(1..=1000, "0123456789")?;
            let other = input.word(1..=1000, "0123456789")?;
            require(!one.starts_with('0') && !other.starts_with('0'))?;
            Some(one.contains("00") && other.len() > one.len())
        },
        witness: "100\n1000\n",
    },
    ToyProblem {
        name: "balanced brackets",
        generate: |out| {
            let mut word = String::new();
            for _ in 0..out.pick(50..=100) {
                word.insert_str(out.rng.below(word.len() + 1), "()");
            }
            out.line([word]);
        },
        judge: |input| {
            let word = input.word(2..=1000, "()")?;
            let depth = word.chars().try_fold(0_u32, |depth, sign| {
                if sign == '(' { Some(depth + 1) } else { depth.checked_sub(1) }
            });
            require(depth == Some(0))?;
            Some(word.contains("))(("))
        },
        witness: "(())(())\n",
    },
    ToyProblem {
        name: "lines of prose",
        generate: |out| {
            for _ in 0..out.pick(20..=40) {
                let count = out.pick(1..=12);
                let lengths = out.picks(count, 1..=8).into_iter();
                let words: Vec<_> = lengths.map(|length| out.letters(length, LOWERCASE)).collect();
                out.line(words);
            }
        },
        judge: |input| {
            input.cases_to_end(|input| {
                let words: Vec<_> = input.line()?.split(' ').collect();
                require(words.iter().all(|word| !word.is_empty()))?;
                let mut pairs = words.windows(2);
                Some(pairs.any(|pair| pair[0].len() > 2 && pair[0].ends_with(&pair[1][..1])))
            })
        },
        witness: "aaa a\n",
    },
    ToyProblem {
        name: "a walled maze with one start and one exit",
        generate: |out| {
            let [height, width] = out.head([15..=30, 15..=30]);
            let mut inside = out.letters((height - 2) * (width - 2) - 2, "...#").into_bytes();
            inside.extend(b"SE");
            out.rng.shuffle(&mut inside);
            out.word(width, "#");
            for row in inside.chunks(width as usize - 2) {
                out.line([format!("#{}#", String::from_utf8_lossy(row))]);
            }
            out.word(width, "#");
        },
        judge: |input| {
            let [height, width] = input.head([3..=100, 3..=100])?;
            let rows = input.grid(height, width, ".#SE")?;
            let is_wall = |row: &str| row.bytes().all(|sign| sign == b'#');
            require(is_wall(rows[0]) && is_wall(rows[rows.len() - 1]))?;
            require(rows.iter().all(|row| row.starts_with('#') && row.ends_with('#')))?;
            require(['S', 'E'].iter().all(|&sign| rows.concat().matches(sign).count() == 1))?;
            Some(rows.iter().any(|row| row.contains(".#.")))
        },
        witness: "3 7\n#######\n#S.#.E#\n#######\n",
    },
    ToyProblem {
        name: "cases with a drawing that has spaces",
        generate: |out| {
            for _ in 0..out.head([2..=5])[0] {
                let [width, height] = out.head([10..=20, 5..=15]);
                out.grid(height, width, "  *");
            }
        },
        judge: |input| {
            input.cases(10, |input| {
                let [width, height] = input.head([1..=100, 1..=100])?;
                Some(input.grid(height, width, " *")?.iter().any(|row| row.contains("*  *")))
            })
        },
        witness: "1\n4 1\n*  *\n",
    },
    ToyProblem {
        name: "a grid of digits and places in it",
        generate: |out| {
            let [height, width, q] = out.head([10..=30, 10..=30, 20..=60]);
            out.grid(height, width, "01");
            for _ in 0..q {
                out.head([1..=height, 1..=width]);
            }
        },
        judge: |input| {
            let [height, width, q] = input.head([1..=100, 1..=100, 1..=100])?;
            let rows = input.grid(height, width, "01")?;
            let places = input.rows(q, [1..=height, 1..=width])?;
            let rest = |y: i64, x: i64| &rows[y as usize - 1][x as usize - 1..];
            Some(places.iter().any(|&[y, x]| y > 1 && rest(y, x).starts_with("101")))
        },
        witness: "2 3 1\n000\n101\n2 1\n",
    },
    ToyProblem {
        name: "a symmetric matrix with a zero diagonal",
        generate: |out| {
            let [n] = out.head([15..=25]);
            let lengths = out.picks(n * n, 1..=1000);
            let length = |y: i64, x: i64| lengths[(x.min(y) * n + x.max(y)) as usize];
            for y in 0..n {
                out.line((0..n).map(|x| if x == y { 0 } else { length(y, x) }));
            }
        },
        judge: |input| {
            let [n] = input.head([2..=100])?;
            let far = input.each(n, |input| input.list(n, 0..=1000))?;
            let mut pairs = (0..far.len()).flat_map(|y| (0..n as usize).map(move |x| (y, x)));
            require(
                pairs.clone().all(|(y, x)| far[y][x] == far[x][y] && (far[y][x] == 0) == (x == y)),
            )?;
            Some(pairs.any(|(y, x)| far.iter().any(|via| via[y] + via[x] < far[y][x])))
        },
        witness: "3\n0 1 3\n1 0 1\n3 1 0\n",
    },
    ToyProblem {
        name: "a triangle of numbers",
        generate: |out| {
            for width in 1..=out.head([15..=30])[0] {
                out.list(width, 0..=99);
            }
        },
        judge: |input| {
            let rows: Vec<_> = (1..=input.head([1..=100])?[0])
                .map(|width| input.list(width, 0..=99))
                .collect::<Option<_>>()?;
            Some(rows.iter().any(|row| row.len() > 2 && row[0] > row[1]))
        },
        witness: "3\n0\n0 0\n1 0 0\n",
    },
    ToyProblem {
        name: "times of day",
        generate: |out| {
            for _ in 0..out.head([50..=100])[0] {
                let time = format!("{:02}:{:02}", out.pick(0..=23), out.pick(0..=59));
                out.line([time]);
            }
        },
        judge: |input| {
            let [count] = input.head([1..=100])?;
            let times = input.each(count, |input| input.line()?.split_once(':'))?;
            require(times.iter().all(|&(hour, minute)| {
                hour.len() == 2 && minute.len() == 2 && hour < "24" && minute < "60"
            }))?;
            Some(times.iter().any(|time| time.0 == "12"))
        },
        witness: "1\n12:00\n",
    },
];
