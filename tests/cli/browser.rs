//! The HTML report and its charts as a browser lays them out.

use std::process::Command;

use crate::old_folders::fixture;
use crate::support::*;

/// Loads each page as wide as a phone and a desktop, and prints what a reader would notice.
const PROBE: &str = include_str!("browser/probe.html");

/// A stored run with both kinds of solver, nine variants with sweeps, and programs with long names.
fn reports() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_folder(&fixture("format-1"), "old");
    sandbox.run(0, "report old");
    let cases = "--family snake --size 10,20,40 --count 2";
    sandbox.run(0, &format!("run wind {cases} --threads 1,2 --rounds 2 --out variants"));
    // Equal programs may take the lead in turns by chance, and then they get no ranking chart.
    sandbox.write("slow.sh", "cat | cat | cat | wc -c");
    let programs = "--program 'accepted/a_rather_long_name/with_segmenttreebeats.cpp=wc -c' \
        --program 'reference=sh slow.sh' --program 'wrong_answer/words.py=wc -w' --program crash=false";
    let cases = "--generator 'seq {size}' --size 5,500,5000 --count 1";
    sandbox.run(1, &format!("run {cases} {programs} --rounds 2 --out programs"));
    let runs = ["programs", "old"].map(|folder| [folder; 60].join(" ")).join(" ");
    sandbox.run(0, &format!("trend {runs} --out trend"));
    sandbox
}

fn chromium(sandbox: &Sandbox, is_dark: bool) -> Command {
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
    chromium.args(["--disable-sync", "--disable-background-networking"]);
    chromium.args(["--disable-component-update", "--allow-file-access-from-files"]);
    chromium.arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!is_dark)));
    chromium.arg(format!("--user-data-dir={}", sandbox.path("profile").display()));
    #[cfg(unix)]
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    chromium
}

#[test]
#[ignore = "needs Chromium"]
fn reports_and_charts_are_readable_on_any_screen_in_light_and_dark() {
    let sandbox = reports();
    let mut frames = Vec::new();
    for folder in ["old", "variants", "programs", "trend"] {
        for width in [390, 1000, 1280] {
            frames.push(format!("<iframe src='{folder}/report.html' width={width}></iframe>"));
        }
        for chart in std::fs::read_dir(sandbox.path(folder).join("charts")).unwrap().flatten() {
            let file = chart.file_name();
            frames.push(format!("<iframe src='{folder}/charts/{}'></iframe>", file.display()));
        }
    }
    sandbox.write("probe.html", format!("{PROBE}{}", frames.concat()));
    for (is_dark, scheme) in [(false, "light"), (true, "dark")] {
        let mut browser = chromium(&sandbox, is_dark);
        let page = browser.arg("--dump-dom").arg(sandbox.path("probe.html")).output().unwrap();
        let page = String::from_utf8_lossy(&page.stdout);
        let found = page.split(['>', '<']).skip_while(|part| *part != "pre id=\"found\"").nth(1);
        assert_eq!(found, Some(&*format!("{} {scheme} pages", frames.len())));
    }
}
