import type { Occurrence, SymbolKind } from '#shared/checks/source'

// The grammars name like things alike, and no name means two things, so one table serves all languages.
const byType = <Kind extends string>(table: Record<Kind, string>) =>
  new Map(
    Object.entries<string>(table).flatMap(([kind, types]) =>
      types.split(/\s+/).map((type): [string, Kind] => [type, kind as Kind]),
    ),
  )

/** The syntax nodes that define something. */
export const definingNodes = byType<SymbolKind>({
  function: `function_declaration generator_function_declaration function_signature function_definition function_item
    function_signature_item local_function_statement macro_definition preproc_function_def`,
  method: `method_definition method_signature abstract_method_signature method_declaration method_elem method
    singleton_method`,
  class: `class_declaration abstract_class_declaration class_definition class struct_item struct_declaration
    record_declaration class_specifier struct_specifier`,
  type: `interface_declaration type_alias_declaration enum_declaration enum_item trait_item type_item union_item
    type_spec type_alias trait_declaration enum_specifier alias_declaration type_definition delegate_declaration
    annotation_type_declaration associated_type`,
  module: 'internal_module module mod_item namespace_declaration namespace_definition',
  variable: `variable_declarator const_item static_item const_spec var_spec short_var_declaration let_declaration
    assignment assignment_expression variable_assignment const_element preproc_def declaration`,
  field: `public_field_definition field_definition property_signature field_declaration enum_variant enum_constant
    enum_member_declaration property_declaration property_element enumerator enum_assignment enum_body pair`,
})

/** The nodes whose words are not ordinary uses. A string's interpolations lie outside its content, so they are uses. */
export const markingNodes = byType<Exclude<Occurrence['role'], 'definition' | 'use' | 'unknown'>>({
  comment: 'comment line_comment block_comment',
  string: `string_fragment multiline_string_fragment string_content string_literal_content verbatim_string_literal
    interpreted_string_literal_content raw_string_literal_content raw_string_content raw_string heredoc_content
    nowdoc_string jsx_text`,
  import: `import_statement import_from_statement import_declaration use_declaration using_directive preproc_include
    namespace_use_declaration`,
})

/** Functions that have no name of their own. What they define is local. */
export const anonymousFunctions = new Set(
  'arrow_function function_expression generator_function lambda lambda_expression func_literal closure_expression constructor_declaration'.split(
    ' ',
  ),
)
