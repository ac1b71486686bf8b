Attribute VB_Name = "Buttons"
' What each button of the Tournament tab does. A tag is an action, or action:choice.
Option Explicit

Public Const PRODUCT As String = "pairingsheet"

Public Sub OnTournamentButton(control As IRibbonControl)
    On Error GoTo Failed
    Dispatch control.Tag
    Exit Sub
Failed:
    MsgBox "Excel could not finish that: " & Err.Description, vbExclamation, PRODUCT
End Sub

Public Sub Tell(ByVal message As String)
    MsgBox message, vbInformation, PRODUCT
End Sub

' Python calls this, because xlwings cannot let a drop-down take other values.
Public Sub AllowTyping(ByVal bookName As String, ByVal sheetName As String, ByVal area As String)
    Workbooks(bookName).Worksheets(sheetName).Range(area).Validation.ShowError = False
End Sub

Private Sub Dispatch(ByVal tag As String)
    Dim parts() As String
    parts = Split(tag, ":")
    If ActiveWorkbook Is Nothing And tag <> "new" And tag <> "import-event" Then
        Tell "Open a tournament workbook first, or press New. " & _
            "If the workbook is in Protected View, press Enable Editing."
        Exit Sub
    End If
    Select Case parts(0)
        Case "score"
            EnterScore parts(1)
        Case "clock"
            PressClock parts(1)
        Case "print", "export"
            Launch parts(0), Array(parts(1))
        Case "new", "new-from"
            Launch tag, Array(PathToSave())
        Case "import-players"
            Launch tag, Array(PathToOpen("Player lists", "*.csv;*.tsv;*.txt;*.xlsx;*.xls;*.ods"))
        Case "import-event"
            ImportEvent
        Case "pair-section"
            Launch tag, Array(Answer("Which section is to be paired?"))
        Case "move"
            Launch tag, Array(Answer("To which section do the selected players move?"))
        Case "rounds"
            Launch tag, Array(Answer("How many rounds in all?"))
        Case "book-zero", "book-half", "book-full"
            Launch tag, Array(Answer("For which rounds? For example: 3, 5"))
        Case "keep-apart"
            Launch tag, Array(Answer("In which rounds? For example: 1, 2. Leave blank for all."))
        Case "print-after"
            Launch "print", Array("standings", Answer("Standings after which round?"))
        Case Else
            Launch tag, Array()
    End Select
End Sub

Private Sub ImportEvent()
    Dim report As Variant
    report = PathToOpen("Tournament reports", "*.trf;*.trfx;*.txt;*.h9")
    If Not Cancelled(report) Then Launch "import-event", Array(report, PathToSave())
End Sub

' Each of these dialogs gives text, or False for Cancel.
Public Function Cancelled(ByVal reply As Variant) As Boolean
    Cancelled = (VarType(reply) = vbBoolean)
End Function

Private Function Answer(ByVal question As String) As Variant
    Answer = Application.InputBox(Prompt:=question, Title:=PRODUCT, Type:=2)
End Function

' A Mac does not take Windows' file filters. Its dialogs also let the sandboxed Excel open the file.
Private Function PathToOpen(ByVal kind As String, ByVal patterns As String) As Variant
#If Mac Then
    PathToOpen = Application.GetOpenFilename()
#Else
    PathToOpen = Application.GetOpenFilename(kind & "," & patterns & ",All files,*.*")
#End If
End Function

Private Function PathToSave() As Variant
    Dim chosen As Variant
#If Mac Then
    chosen = Application.GetSaveAsFilename("Tournament.xlsx")
#Else
    chosen = Application.GetSaveAsFilename("Tournament.xlsx", "Excel workbook,*.xlsx")
#End If
    If Not Cancelled(chosen) Then
        If LCase$(Right$(chosen, 5)) <> ".xlsx" Then chosen = chosen & ".xlsx"
    End If
    PathToSave = chosen
End Function
