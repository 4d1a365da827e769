//! Enough of Liquid to show whether a user's text was evaluated: outputs and tags vanish, and `raw` blocks stay.

pub(super) fn render(template: &str, contact_name: &str) -> String {
    // Chatwoot keeps the text as it is when Liquid finds an error in it.
    try_render(template, contact_name).unwrap_or_else(|| template.into())
}

fn try_render(mut rest: &str, contact_name: &str) -> Option<String> {
    let mut text = String::new();
    while let Some(start) = [rest.find("{{"), rest.find("{%")].into_iter().flatten().min() {
        text += &rest[..start];
        let closer = if rest[start..].starts_with("{{") { "}}" } else { "%}" };
        let (inside, after) = rest[start + 2..].split_once(closer)?;
        rest = after;
        match (closer, inside.trim()) {
            ("}}", "contact.name") => text += contact_name,
            ("%}", "raw") => {
                let end = rest.match_indices("{%").find(|(at, _)| rest[at + 2..].trim_start().starts_with("endraw"))?.0;
                text += &rest[..end];
                rest = rest[end..].split_once("%}")?.1;
            }
            _ => {}
        }
    }
    Some(text + rest)
}
