use hexapawn::{TABLE, rules};

#[test]
fn the_table_is_right_for_the_rules() {
    wintable::generate::check(&rules::Hexapawn, [rules::START], TABLE).unwrap();
}
