//! Seeded properties of recipes, over problems of many shapes.

use super::RecipeBook;
use crate::base::rng::Rng;
use crate::model::Recipes;
use crate::shape::constraints::Constraints;

const TREE: &str = "n q\nu v (n-1 lines)\na b (q lines)\n\n2 <= n <= 200\n1 <= q <= 90\n1 <= u, v <= n\nthe edges form a tree\n1 <= a, b <= n";
const LIST: &str = "n k\na_1 ... a_n\n\n1 <= k <= n <= 200000\n-1e9 <= a_i <= 1e9";
const PROBLEMS: [&str; 19] = [
    TREE,
    "n k\na_1 ... a_n\n\n1 <= k <= n <= 300\n-1e18 <= a_i <= 1e18",
    "n\np_1 ... p_n\n\n1 <= n <= 200\np is a permutation of 1..n",
    "n\na_1 ... a_n\n\n1 <= n <= 100\n1 <= a_1 < a_2 < ... < a_n <= 150",
    "n\na_1 ... a_n\n\n1 <= n <= 100\n0 <= a_i <= 1000\nthe sum of a_i <= 5000",
    "t\nn (t cases)\na_1 ... a_n\n\n1 <= t <= 70\n1 <= n <= 200\n1 <= a_i <= n\nthe sum of n <= 500",
    "n m\nu v w (m lines)\n\n2 <= n <= 100\nn-1 <= m <= 200\n1 <= u < v <= n\n1 <= w <= 1e9\nno edge is repeated\nthe graph is connected",
    "n\np_2 ... p_n\n\n2 <= n <= 200\n1 <= p_i < i",
    "n q\nl r (q lines)\n\n2 <= n <= 1e9\n1 <= q <= 100\n1 <= l < r <= n",
    "h w\na string of w cells (h lines)\n\n1 <= h, w <= 100\nh * w <= 400\neach cell is . or #\nthe first and the last cell are .",
    "s\np\n\n1 <= |s| <= 300\n1 <= |p| <= |s|\ns and p consist of lowercase letters",
    "n\ns_i (n lines)\n\n1 <= n <= 100\n1 <= |s_i| <= 100\nthe sum of |s_i| <= 300\ns_i consists of lowercase letters\nall s_i are distinct",
    "a b\n\n1 <= a, b <= 1e18\na * b <= 1e18",
    "n s\na_1 ... a_n\n\n1 <= n <= 100\n1 <= s <= 1e9\n0 <= a_i <= 1e9\nthe sum of a_i = s",
    "n\nk c_1 ... c_k (n lines)\n\n1 <= n <= 100\n0 <= k <= n\n1 <= c_i <= n\nthe sum of k <= 200",
    "n q\n1 l r (q lines)\n2 x\n\n1 <= n, q <= 100\n1 <= l <= r <= n\n1 <= x <= 1e9",
    "n\na_1 ... a_n\n\n1 <= n <= 20\n1 <= a_i <= 97\na_i are odd primes",
    "n\ns\n\n1 <= n <= 40\nn is a multiple of 4\n|s| = n\ns is a balanced bracket sequence",
    "n\na_1 ... a_n\n\n1 <= n <= 20\na_i is 1, 2, 3 or 7\na_i is odd\na_i <= 5",
];

fn open(text: &str) -> (Constraints, RecipeBook) {
    let constraints = Constraints::read(text, &[]).unwrap();
    assert!(constraints.is_complete(), "{text}");
    let book = RecipeBook::new(constraints.rules().clone()).unwrap();
    (constraints, book)
}

fn made(problem: &str, recipe: &str, size: u64) -> String {
    let (_, book) = open(problem);
    String::from_utf8(book.make(&book.parse(recipe).unwrap(), size).unwrap()).unwrap()
}

#[test]
fn every_recipe_makes_valid_inputs_and_the_catalog_reaches_every_limit() {
    for problem in PROBLEMS {
        let (constraints, book) = open(problem);
        let rng = &mut Rng::stream(1, problem, 0);
        let mut recipes = book.catalog();
        for _ in 0..30 {
            let [parent, partner] = [(); 2].map(|()| rng.below(recipes.len()));
            recipes.push(book.vary(rng, &recipes[parent], &recipes[partner]));
        }
        let mut unreached: Vec<_> = book.limits().into_iter().enumerate().collect();
        let mut failed = Vec::new();
        for recipe in &recipes {
            assert_eq!(&book.parse(&recipe.0).unwrap(), recipe);
            for size in [book.full_size(recipe), rng.within(1..=40) as u64] {
                let Some(input) = book.make(recipe, size) else {
                    failed.push((recipe, size));
                    continue;
                };
                assert_eq!(constraints.strict_objection(&input), None, "{problem}: {recipe:?}");
                let reached = book.reached(&input).unwrap();
                unreached.retain(|(place, limit)| reached[*place] < limit.value);
            }
        }
        assert!(failed.len() <= recipes.len() / 20, "{problem}: {failed:?}");
        assert!(unreached.is_empty(), "{problem}: {unreached:?}");
    }
}

#[test]
fn the_same_recipe_and_size_give_the_same_bytes() {
    for problem in PROBLEMS {
        let [one, other] = [(); 2].map(|()| open(problem).1);
        assert_eq!(one.catalog(), other.catalog());
        for recipe in one.catalog().iter().step_by(10) {
            assert_eq!(one.make(recipe, 50), other.make(recipe, 50), "{recipe:?}");
        }
    }
    assert_ne!(made(LIST, "random", 9), made(LIST, "seed=2", 9));
}

#[test]
fn patterns_make_what_they_say() {
    assert_eq!(made(TREE, "q=least:u=path:a=far", 4), "4 1\n1 2\n2 3\n3 4\n1 4\n");
    assert_eq!(made(TREE, "q=least:u=star:u.numbering=backward:a=last", 3), "3 1\n3 2\n3 1\n3 3\n");
    assert_eq!(made(PROBLEMS[2], "p=pipe", 6), "6\n1 3 5 6 4 2\n");
    assert_eq!(made(PROBLEMS[10], "s=thue-morse:p=odd-last", 8), "azzazaaz\naaaaaaaz\n");
    assert_eq!(made(PROBLEMS[12], "a=lowest:b=prime", u64::MAX), "1 999999999999999989\n");
    let (_, book) = open(TREE);
    assert_eq!(
        book.describe(&book.parse("u=path:a=far").unwrap(), 200),
        "n = 200, q = 90; the edges (u, v) form a path, numbered in order; the pairs (a, b): always two nodes that are far apart"
    );
}

#[test]
fn the_size_is_the_number_of_items() {
    let (_, book) = open(LIST);
    assert_eq!(book.full_size(&book.parse("random").unwrap()), 200_000);
    assert!(made(LIST, "random", 1234).starts_with("1234 "));
    assert!(made(PROBLEMS[9], "random", 100).starts_with("10 10\n"));
}

#[test]
fn a_mistyped_recipe_is_told_what_is_wrong() {
    let (_, book) = open(LIST);
    for (text, cause) in [
        ("ascending", "FIELD=PATTERN"),
        ("b=lowest", "there is no field `b`; choose from n, k, a"),
        ("a=path", "there is no pattern `path`"),
        ("a=lowest3", "takes no number"),
        ("a=saw0", "from 1 to"),
    ] {
        let error = format!("{:#}", book.parse(text).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_limit_too_large_to_make_is_refused_but_a_loose_product_is_not() {
    let huge = Constraints::read("n\na_1 ... a_n\n\n1 <= n <= 1e12\n1 <= a_i <= 9", &[]).unwrap();
    let error = RecipeBook::new(huge.rules().clone()).err().unwrap().to_string();
    assert!(error.contains("n is 1,000,000,000,000"), "{error}");

    let (_, book) =
        open("t\nn (t cases)\na_1 ... a_n\n\n1 <= t <= 1e4\n1 <= n <= 1e5\n1 <= a_i <= 1e9");
    assert!(book.catalog().iter().all(|recipe| book.full_size(recipe) < 2_000_000));
}
