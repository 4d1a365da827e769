//! The table in `docs/limits.md`, which is the only place where these tests get a figure from.

const PAGE: &str = include_str!("../../../../docs/limits.md");
const SETTINGS: &str = include_str!("../../../../docs/settings.md");

pub struct Row {
    pub section: &'static str,
    pub what: &'static str,
    /// The numbers in its limit, with sizes in bytes.
    pub figures: Vec<usize>,
    pub setting: Option<&'static str>,
    /// Of the answer past the limit, unless something other than a refusal happens.
    pub status: Option<u16>,
}

pub fn rows() -> Vec<Row> {
    let (mut rows, mut section) = (Vec::new(), "");
    for line in PAGE.lines().filter(|line| line.starts_with('|')).skip(2) {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        match cells[1..4] {
            [title, "", ""] => section = title.trim_matches('*'),
            [what, limit, past] => {
                let (setting, status) = (limit.split('`').nth(1), past.get(..3).and_then(|code| code.parse().ok()));
                rows.push(Row { section, what, figures: figures(limit), setting, status });
            }
            _ => unreachable!(),
        }
    }
    rows
}

fn figures(limit: &str) -> Vec<usize> {
    let words: Vec<_> = limit.split(' ').chain([""]).collect();
    let figure = |pair: &[&str]| {
        let power = ["KiB", "MiB", "GiB"].iter().position(|unit| pair[1].starts_with(unit)).map_or(0, |at| at + 1);
        Some(pair[0].replace(',', "").parse::<usize>().ok()? << (10 * power))
    };
    words.windows(2).filter_map(figure).collect()
}

#[test]
fn a_setting_has_the_default_that_the_page_gives() {
    for (name, figure) in rows().iter().filter_map(|row| Some((row.setting?, row.figures[0]))) {
        let line = SETTINGS.lines().find(|line| line.starts_with(&format!("| `{name}` |"))).expect(name);
        let spellings = [format!("`{figure}`"), format!("`{}GiB`", figure >> 30)];
        assert!(spellings.iter().any(|default| line.contains(default)), "{figure} is not the default in {line}");
    }
}
