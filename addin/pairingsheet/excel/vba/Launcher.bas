Attribute VB_Name = "Launcher"
' Hands a click to Python (pairingsheet.excel.click).
Option Explicit

Private Const DOUBLE_CLICK_SECONDS As Double = 0.7

Private running As Boolean
Private lastCommand As String
Private lastEnded As Double

' Does nothing if the dialog for one of the arguments was cancelled.
Public Sub Launch(ByVal action As String, ByVal arguments As Variant)
    Dim python As String, i As Long
    python = "from pairingsheet.excel.click import click;click('" & action & "'"
    For i = LBound(arguments) To UBound(arguments)
        If Cancelled(arguments(i)) Then Exit Sub
        python = python & ",'" & Encoded(CStr(arguments(i))) & "'"
    Next i
    python = python & ")"
    If IsSecondClick(python) Then Exit Sub
    If Not IsInstalled() Then
        Tell "The add-in does not know where its Python is. Run the installer again."
        Exit Sub
    End If
    ' xlwings reaches Excel through a workbook.
    If ActiveWorkbook Is Nothing Then Workbooks.Add
    If InStr(ActiveWorkbook.Name, "=") > 0 Then
        Tell "Please save the workbook under a name without an equals sign."
        Exit Sub
    End If
    lastCommand = python
    running = True
    On Error GoTo Failed
    RunPython python
    running = False
    lastEnded = Timer
    Exit Sub
Failed:
    running = False
    Tell "Excel could not start Python (" & Err.Description & "). " & _
        "On a managed computer this may be forbidden. Every button is also a command."
End Sub

' Four hexadecimal digits a character, so that no shell or quoting can touch the text.
Public Function Encoded(ByVal plain As String) As String
    Dim digits As String, i As Long
    For i = 1 To Len(plain)
        digits = digits & Right$("000" & Hex$(AscW(Mid$(plain, i, 1))), 4)
    Next i
    Encoded = digits
End Function

' Windows may hold back the second half of a double click until Python has ended.
Private Function IsSecondClick(ByVal python As String) As Boolean
    IsSecondClick = running Or _
        (python = lastCommand And Abs(Timer - lastEnded) < DOUBLE_CLICK_SECONDS)
End Function

' Without a setting xlwings would run any "python", even one that lies beside the workbook.
Private Function IsInstalled() As Boolean
#If Mac Then
    IsInstalled = (GetConfig("INTERPRETER_MAC") <> "")
#Else
    IsInstalled = (GetConfig("INTERPRETER_WIN") <> "")
#End If
End Function
