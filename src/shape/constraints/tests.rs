use super::{Constraints, exercise};
use crate::base::rng::Rng;
use crate::shape::Shape;

const LIST: &str = "n\na_1 ... a_n\n\n";
const EDGES: &str = "n m\nu v (m lines)\n\n1 <= n, m <= 9; 1 <= u, v <= n\n";

/// A text, an input that keeps it, and inputs that break it, each with a part of the objection.
type Example = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const EXAMPLES: &[Example] = &[
    (
        "n k\na_1 ... a_n\n\n1 <= k <= n <= 2e5; 1 <= a_i <= 1e9",
        "2 1\n5 6\n",
        &[
            ("2 3\n5 6\n", "k = 3 in line 1 breaks `1 <= k <= n <= 2e5` (line 4 of"),
            ("2 1\n5 0\n", "a = 0 in line 2"),
            ("2 1\n5\n", "line 2 (`5`) does not fit the format `n k / n × (a)`"),
            ("2 1\n", "it ends after line 1"),
            ("2 1\n5 x\n", "a = `x` in line 2 is no plain integer"),
        ],
    ),
    (
        "h w\na string of w cells (h lines)\n\n1 <= h, w <= 1000; each cell is . or #\n\
        the first and the last cell are .",
        "2 3\n.#.\n##.\n",
        &[
            ("2 2\n..\n.#\n", "the last cell"),
            ("2 2\n..\nx.\n", "= x in line 3"),
            ("2 2\n..\n.\n", "line 3 has another length"),
        ],
    ),
    (
        "n\nu v (n-1 lines)\nw_1 ... w_n\n1 <= n <= 2e5; 1 <= u, v <= n; the edges form a tree\n\
        1 <= w_i <= 1e4",
        "3\n1 2\n3 2\n1 1 1\n",
        &[("3\n1 2\n2 1\n1 1 1\n", "form a tree")],
    ),
    (
        "n q\np_2 ... p_n\nu v (q lines)\n2 <= n <= 1e5; 1 <= q <= 1e5; 1 <= p_i < i; 1 <= u, v <= n",
        "3 1\n1 2\n3 3\n",
        &[("3 1\n2 2\n3 3\n", "p = 2 in line 2")],
    ),
    (
        "n m\nu v (m lines)\n2 <= n <= 1e5; 1 <= m <= n(n-1)/2; 1 <= u < v <= n; no edge is repeated",
        "3 2\n1 2\n1 3\n",
        &[("3 2\n1 2\n1 2\n", "in line 3 breaks `no edge"), ("2 2\n1 2\n1 2\n", "m = 2")],
    ),
    (
        "s\np\n\n1 <= |s| <= 1e6; 1 <= |p| <= 3; s and p consist of lowercase letters",
        "banana\nana\n",
        &[("ab\nabcd\n", "|p| = 4 in line 2"), ("aB\na\n", "s[i] = B in line 1")],
    ),
    (
        "t\nn (t cases)\na_1 ... a_n\n1 <= t, n <= 9; 1 <= a_i <= 1e6; the sum of n <= 3",
        "2\n1\n7\n2\n7 8\n",
        &[("2\n2\n7 7\n2\n7 8\n", "a sum of 4")],
    ),
    (
        "n\np_1 ... p_n\n1 <= n <= 2e5; p is a permutation of 1..n",
        "3\n2 3 1\n",
        &[("3\n2 3 2\n", "p = 2 in line 2"), ("2\n1 3\n", "p = 3")],
    ),
    (
        "### Constraints\n- $1 \\leq T \\leq 10^5$\n- $1 \\le N,M \\le 2\\times 10^{5}$\n\
        - $1 \\leq u_i < v_i \\leq N$ $(1 \\le i \\le M)$\n- $(u_i,v_i) \\neq (u_j,v_j)$ if $i \\neq j$\n\
        - The sum of $N$ over all test cases is at most $5$.\n- All input values are integers.\n\
        ### Input\nThe input is given from Standard Input in the following format:\n```\n$T$\n\
        $\\mathrm{case}_1$\n$\\vdots$\n$\\mathrm{case}_T$\n```\n\
        Each test case is given in the following format:\nN M\nu_1 v_1\nu_2 v_2\n:\nu_M v_M",
        "2\n2 1\n1 2\n3 2\n1 2\n2 3\n",
        &[("1\n2 2\n1 2\n1 2\n", "(u_j,v_j)"), ("1\n6 1\n1 2\n", "a sum of 6")],
    ),
    (
        "H W\nC_{1,1}C_{1,2}...C_{1,W}\n⋮\nC_{H,1}C_{H,2}...C_{H,W}\n1≦H,W≦50, HW≦6\n\
        C_{i,j} is `S`, `.` or `#`.\nThere is exactly one S.",
        "2 2\nS.\n#.\n",
        &[("2 2\nS.\n#S\n", "exactly one"), ("1 7\nS......\n", "HW≦6")],
    ),
    (
        "H W\nA_{1,1} ... A_{1,W}\n:\nA_{H,1} ... A_{H,W}\n1 ≤ H, W ≤ 9\n|A_{i,j}| ≤ 10⁹",
        "2 2\n1 -5\n0 4\n",
        &[("1 1\n-1000000001\n", "A = -1000000001")],
    ),
    (
        "N W\nS_1\n⋮\nS_N\nN and W are integers between 1 and 9, inclusive.\n\
        S_i is a string of length W consisting of 0 and 1.",
        "2 2\n01\n11\n",
        &[("1 2\n12\n", "= 2 in line 2"), ("1 2\n1\n", "another length")],
    ),
    (
        "N\nA_1 A_2 … A_N\n2 ≤ N ≤ 100; N even\n0 ≤ A_1 < A_2 < ... < A_N ≤ 2^{31}-1",
        "2\n0 2147483647\n",
        &[("2\n4 4\n", "A = 4"), ("3\n1 2 3\n", "N even"), ("2\n0 2147483648\n", "A = 2")],
    ),
    (
        "N Q\nquery_1\n:\nquery_Q\nEach query is in one of the following formats:\n1 l r\n2 l\n\
        1 <= N, Q <= 9\n1 <= l <= r <= N; l <= N",
        "3 2\n1 1 3\n2 3\n",
        &[("3 1\n2 4\n", "= 4 in line 2"), ("3 1\n3 1\n", "line 2"), ("3 1\n1 2 1\n", "line 2")],
    ),
    (
        "x_1 y_1 x_2 y_2 p\n0 <= x_1 < x_2 <= 1e18; y_i ∈ {1, 5}; 0.5 <= p <= 1",
        "0 1 1000000000000000000 1 0.7\n",
        &[("1 1 1 1 1\n", "x_2 = 1"), ("0 1 1 6 1\n", "y_2 = 6"), ("0 1 1 1 0.4\n", "p = 0.4")],
    ),
    (
        "The first line contains two integers $$$n$$$ and $$$k$$$ ($$$1 \\le k \\le n \\le 100$$$) — \
        the length of the array a.\nThe second line contains n distinct integers a1, a2, ..., an \
        (1 ≤ ai ≤ 10^9).",
        "4 2\n70 800 9 1000\n",
        &[("2 3\n7 8\n", "k = 3"), ("2 1\n7 7\n", "distinct"), ("2 1\n7 0\n", "a = 0")],
    ),
    (
        "N\nA_1 ... A_N\n첫째 줄에 N이 주어진다. (1 ≤ N ≤ 1,000)\nA는 100보다 작거나 같은 자연수이다.",
        "1\n100\n",
        &[("1\n101\n", "A = 101"), ("1\n0\n", "A = 0")],
    ),
    (
        "The first line contains an integer n (2 ≤ n ≤ 100, n is even). Each of the next n−1 lines \
        contains two distinct integers ui and vi (1≤ui,vi≤n) — the edges of the tree.",
        "4\n1 2\n1 3\n1 4\n",
        &[("4\n1 2\n2 1\n3 4\n", "Each of the next"), ("3\n1 2\n2 3\n", "n is even")],
    ),
    ("s; 1 <= |s| <= 9; s is a balanced bracket sequence", "(())\n", &[("())(\n", "balanced")]),
    (
        "n; a_1 ... a_n; 1 <= n, a_i <= 9; a is sorted in decreasing order",
        "2\n5 4\n",
        &[("2\n4 5\n", "decreasing")],
    ),
    (
        "The first line contains n (1 ≤ n ≤ 9). The second line contains n non-zero integers \
        a_1, ..., a_n (|a_i| ≤ 9). The third line contains a string s of length n, consisting of \
        lowercase Latin letters and question marks.",
        "2\n-1 4\na?\n",
        &[("1\n0\na\n", "a = 0"), ("1\n1\n!\n", "s[i] = !")],
    ),
    (
        "The first line contains n and m (2 ≤ n, m ≤ 9). Each of the next m lines contains u and v \
        (1 ≤ u, v ≤ n) describing a one-way road. There are no multiple edges.",
        "2 2\n1 2\n2 1\n",
        &[("2 2\n1 2\n1 2\n", "multiple edges")],
    ),
    (
        "The first line contains n (1 ≤ n ≤ 9). The second line contains n non negative integers \
        a_1, ..., a_n (a_i ≤ 9).",
        "2\n0 4\n",
        &[("1\n-1\n", "a = -1")],
    ),
    (
        "n m; u v (m lines); a b (m lines); 1 <= n, m <= 9; 1 <= u, v, a, b <= n; (a, b) form a forest",
        "2 1\n1 1\n1 2\n",
        &[("2 1\n1 2\n1 1\n", "forest")],
    ),
];

fn read(text: &str, samples: &[&str]) -> Constraints {
    let samples: Vec<_> = samples.iter().map(|sample| sample.as_bytes()).collect();
    Constraints::read(text, &samples).unwrap_or_else(|error| panic!("{text}: {error:#}"))
}

#[test]
fn statements_accept_valid_inputs_and_say_what_others_break() {
    let mut faults = Vec::new();
    for (text, valid, invalid) in EXAMPLES {
        let constraints = read(text, &[valid]);
        let objection = constraints.strict_objection(valid.as_bytes());
        let is_admitted = constraints.rules().admits(valid.as_bytes());
        if !constraints.is_complete() || objection.is_some() || !is_admitted {
            faults.push(format!("{text}: {:?} {objection:?}", constraints.warnings));
        }
        for (input, part) in *invalid {
            let objection = constraints.objection(input.as_bytes()).unwrap_or_default();
            if !objection.contains(part) || constraints.rules().admits(input.as_bytes()) {
                faults.push(format!("{input:?}: {objection:?} lacks {part}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn all_spellings_give_one_specification() {
    let rules = |text: &str| format!("{:?}", read(text, &[]).rules());
    let expected = rules(&format!("{LIST}1 <= n <= 200000; -1000000000 <= a_i <= 1000000000"));
    let sizes =
        r"2e5|2·10^5|2 \times 10^{5}|2*10**5|2×10⁵|200,000|200 000|200\,000|200{,}000|2 x 10^5";
    let sized = sizes.split('|').map(|size| format!("{LIST}1 ≤ n ≤ {size}, −10^9 ≤ a_i ≤ 10^9"));
    let others = [
        "n\na_1, a_2, \\ldots, a_n\n* $1 \\le n \\le 2e5$\n* $|a_i| \\leq 10^9$ $(1 \\le i \\le n)$",
        "**Input**\nn\na₁ a₂ ⋯ aₙ\n**Constraints**\n• １≦n≦200000\n• -10⁹≦aᵢ≦10⁹",
        "1. 2e5 >= n > 0\n2. abs(a[i]) <= 1e9\nn\na[1] ... a[n]",
        "n (1 <= n <= 2e5); a1 ... an (-1e9 <= a1, ..., an <= 1e9)",
    ];
    for text in sized.chain(others.map(String::from)) {
        assert_eq!(rules(&text), expected, "{text}");
        assert_eq!(read(&text, &[]).warnings, [""; 0], "{text}");
    }
}

#[test]
fn what_is_not_understood_is_named_and_not_half_read() {
    for clause in [
        "the graph is not connected",
        "the graph is connected unless n = 1",
        "u_i <= v_j",
        "u_1 = 1",
        "u_i < 3 (5 <= i <= m)",
        "u_i < 3 (1 <= i <= n)",
        "u_i < 3 (1 <= i < m)",
        "u_i < 3 (1 < i <= m)",
        "1 <= k <= n",
        "n is not odd",
        "u_1 is odd",
        "the sum of n and m <= 5",
        "n <= 3 or m <= 3",
        "the answer fits in 32 bits",
        "there is a prime in u",
        "u <= 1/2 * n",
    ] {
        let constraints = read(&format!("{EDGES}{clause}"), &[]);
        let warning = format!("`{clause}` (line 5 of the constraints) is not understood");
        assert_eq!(constraints.warnings, [warning]);
        assert_eq!(constraints.objection(b"6 1\n6 5\n"), None, "{clause}");
    }
}

#[test]
fn a_tail_that_covers_every_item_is_understood() {
    for text in [
        "n; a_1 ... a_n; a_i < a_{i+1} (1 <= i < n)",
        "n; a_1 ... a_n; a_{i-1} < a_i (1 < i <= n)",
        "n; a_1 ... a_n; a_i != a_j (1 <= i < j <= n)",
        "n; a_0 ... a_{n-1}; a_i <= 5 (0 <= i < n)",
        "n; a_2 ... a_n; a_i < i (2 <= i <= n)",
        "n; a b (n-1 lines); a_i < b_i <= 9 (1 <= i <= n-1)",
        "n; a_{1,1} ... a_{1,n}; :; a_{n,1} ... a_{n,n}; a_{i,j} <= 5 (1 <= i, j <= n)",
    ] {
        let warnings = read(&format!("{text}; 2 <= n <= 5; 1 <= a_i <= 9"), &[]).warnings;
        assert!(warnings.is_empty(), "{text}: {warnings:?}");
    }
}

#[test]
fn limits_alone_name_the_fields_of_the_tests() {
    let constraints = read("n<=2e5, a<=1e9", &["5\n3 1 3 30 1\n", "3\n10 200 7\n"]);
    assert!(constraints.notes[0].ends_with("`n / n × (a)`") && constraints.is_complete());
    assert!(constraints.notes[1].contains("n from 3 (seen) to 200,000; a from 1 (seen) to 1,0"));
    assert_eq!(constraints.objection(b"1\n-4\n"), None);
}

#[test]
fn indices_and_graphs_are_recognised() {
    let constraints = read("n m; l r (m lines); 1 <= n, m <= 9; 1 <= l <= r <= n", &[]);
    let rules = constraints.rules();
    assert_eq!((rules.graphs.len(), &rules.sizes[..]), (1, &[0, 1][..]));
    assert_eq!([rules.domains[2].high(), rules.domains[3].low()], [9, 1]);
}

#[test]
fn a_missing_limit_gives_none_to_what_follows_from_it() {
    for text in ["n m; a_1 ... a_{n*m}; 1 <= n <= 5; m >= 1", "n m; n <= 9; n/3 <= m <= 9"] {
        let warnings = read(text, &[]).warnings;
        assert!(warnings.contains(&"m lacks a stated limit".into()), "{text}: {warnings:?}");
    }
}

#[test]
fn only_a_strict_check_minds_white_space() {
    let constraints = read(&format!("{LIST}1 <= n, a_i <= 5"), &[]);
    for input in ["1\r\n2\r\n", "1\n2\n\n", "1\n2", "1 \n2\n", "2\n1  2\n"] {
        assert_eq!(constraints.objection(input.as_bytes()), None);
        assert!(constraints.strict_objection(input.as_bytes()).is_some(), "{input:?}");
    }
}

#[test]
fn a_word_whose_length_is_zero_is_left_out() {
    let word = "0 <= n <= 3\n|s| = n\ns consists of lowercase letters";
    let grid =
        "h w\na string of w cells (h lines)\n\n1 <= h <= 2\n0 <= w <= 2\neach cell is . or #";
    for (text, empty) in [
        (format!("n\ns\n\n{word}"), "0\n\n"),
        (format!("n s k\n\n1 <= k <= 2\n{word}"), "0 1\n"),
        (grid.to_owned(), "2 0\n\n\n"),
    ] {
        let constraints = read(&text, &[]);
        // With a validator, the shape does not hold back what it cannot read itself.
        let made = Shape::new(vec![constraints.rules().clone()], &[], true).every_input(40);
        assert!(made.iter().any(|input| input == empty.as_bytes()), "{text}");
        for input in made {
            assert_eq!(constraints.strict_objection(&input), None, "{text}");
        }
    }
}

#[test]
fn what_cannot_be_used_is_refused() {
    for (text, part) in [
        ("n m; 5 <= n <= m; m <= 4", "contradicts"),
        ("a_1 ... a_n; n <= 5", "a length must come from earlier numbers"),
        ("n; x_i y_i", "needs the number of such lines"),
        ("n; 1 x; 2 y", "needs the number of such lines"),
        ("n; A_{1,2} ... A_{1,n}; :; A_{n-1,n}", "needs like rows"),
        ("n <= 5", "no tests to infer"),
        (
            "The first line contains n. The next 2 lines contain n integers each: a_1, ..., a_n and b_1, ..., b_n.",
            "not understood",
        ),
    ] {
        let error = Constraints::read(text, &[]).err().unwrap();
        assert!(format!("{error:#}").contains(part), "{error:#}");
    }
}

#[test]
fn mangled_texts_never_panic() {
    let rng = &mut Rng::stream(0, "constraints", 0);
    let scraps =
        ["9223372036854775807", "-", "^", "0", "(", "|", "...", "\n", "sum ", "/", "_i", "≤"];
    for round in 0..600 {
        let (text, valid, _) = EXAMPLES[round % EXAMPLES.len()];
        let mut bytes = format!("{text}\0{valid}").into_bytes();
        for _ in 0..=rng.below(3) {
            let start = rng.below(bytes.len());
            let end = bytes.len().min(start + rng.below(4));
            let scrap = if rng.one_in(2) { "" } else { rng.pick(&scraps) };
            bytes.splice(start..end, scrap.bytes());
        }
        exercise(&bytes);
    }
}

#[test]
fn formats_are_read_as_people_write_them() {
    for (text, format) in [
        ("n\na_1 ... a_2n\nb_0 ... b_n-1", "n / 2n × (a) / n × (b)"),
        ("n q\nq lines, each one of:\n1 l r\n2 x", "n q / q × (kind if 1 (l r) if 2 (x))"),
        ("q\n1 l r or 2 x (q lines)", "q / q × (kind if 1 (l r) if 2 (x))"),
        ("q\n+ x (q lines)\n- y", "q / q × (kind if + (x) if - (y))"),
        ("- n\n- a_1 ... a_n", "n / n × (a)"),
        ("T\nEach test case is given in the following format:\nN\nS", "T / T × (N / S)"),
        (
            "The first line contains the number of test cases t. Each test case consists of two \
            lines. The first line contains the size n. The second line contains 2n integers \
            a1, a2, …, a2n.",
            "t / t × (n / 2n × (a))",
        ),
        (
            "The input consists of:\n• One line with an integer 1 ≤ n ≤ 100\\, 000.\n\
            • One line with n integers, the i-th of which is h_i.\n\
            Then n lines follow. Each line contains three integers a, b and c.",
            "n / n × (h) / n × (a b c)",
        ),
        (
            "첫째 줄에 수열의 크기 N이 주어진다. 둘째 줄에는 N개의 정수 Ai가 주어진다. \
            다음 N개의 줄에 u와 v가 주어진다.",
            "N / N × (A) / N × (u v)",
        ),
    ] {
        let constraints = read(text, &[]);
        assert_eq!(constraints.notes[0], format!("the format is `{format}`"));
        assert!(!constraints.warnings.concat().contains("understood"), "{text}");
    }
}

#[test]
fn what_may_be_misread_gets_a_warning() {
    for (text, part) in [
        ("n; 1 ≤ n ≤ 2⋅105", "lost its ^"),
        ("n; u v (n-1 lines); 1 <= n <= 9; 1 <= u, v <= n", "form a tree"),
        ("n; 1 <= n <= 9; Then n lines follow", "`Then n lines follow`"),
        ("The only line contains two coprime integers a and b (1 ≤ a, b ≤ 9)", "coprime"),
        ("The only line contains a square-free integer n (1 ≤ n ≤ 9)", "square-free"),
        ("The only line contains an integer n (1 ≤ n ≤ 9), which is a square", "a square"),
        ("n; 1 <= n <= 9; If n is odd, the line has a dot", "If n is odd"),
        (
            "The only line contains two integers a and b (1 ≤ a, b ≤ 9), one of which is odd",
            "one of which",
        ),
        (
            "The only line contains two integers a and b (1 ≤ a, b ≤ 9) whose product is even",
            "product",
        ),
        ("The only line contains a possibly negative integer n (-9 ≤ n ≤ 9)", "possibly"),
        ("The only line contains an integer n (1 ≤ n ≤ 9), non-prime", "non-prime"),
        ("n; 1 <= n < 10^100; n has no leading zeros", "only up to 4e18"),
        ("n; 1 <= n <= 9; the line contains n in digits and dashes", "dashes"),
    ] {
        let warnings = read(text, &[]).warnings;
        assert!(matches!(&warnings[..], [only] if only.contains(part)), "{text}: {warnings:?}");
    }
}
