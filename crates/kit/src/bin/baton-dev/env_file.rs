//! Reads a `.env` file, however it was saved.
//!
//! Nothing in a value is expanded, since a password may have a `$`. No error quotes a line, which may hold a secret.

use std::collections::BTreeMap;

const QUOTES: [(char, char); 4] = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];

/// The variables that are not blank. Of two with one name, the later holds.
pub fn parse(bytes: &[u8]) -> Result<BTreeMap<String, String>, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let mut variables = BTreeMap::new();
    for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..) {
        if !line.is_empty() && !line.starts_with('#') {
            let (name, value) = assignment(line).map_err(|cause| format!("line {number} {cause}"))?;
            variables.extend((!value.is_empty()).then(|| (name.to_uppercase(), value.into())));
        }
    }
    Ok(variables)
}

fn assignment(line: &str) -> Result<(&str, &str), &'static str> {
    let (name, rest) = line.split_once('=').ok_or("is not NAME=value")?;
    let name = match name.split_whitespace().collect::<Vec<_>>()[..] {
        [name] | ["export", name] if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => name,
        _ => return Err("is not NAME=value"),
    };
    let value = value(rest)?;
    if value.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err("is not UTF-8");
    }
    if !rest.trim_start().starts_with('\'') && (value.contains("${") || value.contains('\\')) {
        return Err("has ${ or \\, which are not expanded here; write the whole value out, in single quotes");
    }
    Ok((name, value.trim()))
}

fn value(text: &str) -> Result<&str, &'static str> {
    for (open, close) in QUOTES {
        if let Some(quoted) = text.trim_start().strip_prefix(open) {
            let (value, rest) = quoted.split_once(close).ok_or("has a quote that is not closed")?;
            return if before_comment(rest).trim().is_empty() { Ok(value) } else { Err("goes on after its quotes") };
        }
    }
    Ok(before_comment(text))
}

/// A `#` starts a comment only after white space.
fn before_comment(text: &str) -> &str {
    let start = text.match_indices('#').find(|(at, _)| text[..*at].ends_with(char::is_whitespace));
    start.map_or(text, |(at, _)| &text[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "KEY=pa$s#w=rd\nNAME=ร้าน one\n";

    #[test]
    fn each_way_of_saving_it_reads_the_same() {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect();
        let files: [Vec<u8>; 13] = [
            CLEAN.into(),
            format!("\u{feff}{CLEAN}").into(),
            CLEAN.replace('\n', "\r\n").into(),
            CLEAN.replace('\n', "\r").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            [b"# caf\xe9's key\n", CLEAN.as_bytes()].concat(),
            "export KEY=\"pa$s#w=rd\"\nexport\tNAME='ร้าน one'".into(),
            "  KEY = pa$s#w=rd \n\n\tNAME\u{a0}=\u{a0}ร้าน one\t\n".into(),
            "KEY=pa$s#w=rd # it's new\nNAME=\"ร้าน one\" # \"two\"\nBLANK= # later\nEMPTY=''".into(),
            "KEY=“pa$s#w=rd”\nNAME=‘ร้าน one’".into(),
            "key=pa$s#w=rd\nName=ร้าน one".into(),
            format!("KEY=old\n{CLEAN}KEY=\n").into(),
        ];
        let expected = [("KEY", "pa$s#w=rd"), ("NAME", "ร้าน one")].map(|(name, value)| (name.into(), value.into()));
        for file in files {
            assert_eq!(parse(&file), Ok(expected.clone().into()), "{}", String::from_utf8_lossy(&file));
        }
    }

    #[test]
    fn single_quotes_keep_everything() {
        assert_eq!(parse(br#"KEY='${a} #"\n'"#).unwrap()["KEY"], r#"${a} #"\n"#);
    }

    #[test]
    fn a_line_that_could_be_misread_is_named_and_not_quoted() {
        let lines: [&[u8]; 9] = [
            b"secret",
            b"KEY: secret",
            b"MY KEY=secret",
            b"=secret",
            b"KEY=\"secret",
            b"KEY='secret's'",
            b"KEY=${secret}",
            b"KEY=\"secret\\$\"",
            b"KEY=secret\xe9",
        ];
        for line in lines {
            let cause = parse(&[b"A=b\r\n\r\n", line, b"\r\nC=d"].concat()).unwrap_err();
            assert!(cause.starts_with("line 3 ") && !cause.contains("secret"), "{cause}");
        }
    }
}
